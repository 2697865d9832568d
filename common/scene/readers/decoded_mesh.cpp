#include "common/scene/readers/decoded_mesh.h"

#include <algorithm>

#include "common/system/converter.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// Takes an array off the front of the converter's output.
template <class Element>
std::vector<Element> take_array(std::string_view& output) {
    const auto take = [&](void* destination, std::size_t size) {
        output.remove_prefix(output.copy(static_cast<char*>(destination), size));
    };
    std::uint64_t length = 0;
    take(&length, sizeof length);
    std::vector<Element> array(length);
    take(array.data(), length * sizeof(Element));
    return array;
}

Attribute take_attribute(std::string_view& output) {
    Attribute attribute = take_array<vec4>(output);
    for (vec4& value : attribute) {
        if (!is_finite(value)) value = vec4(0);
    }
    return attribute;
}

}  // namespace

std::vector<DecodedMesh> decode_meshes(std::string_view bytes, const std::string& format,
                                       const fs::path& file) {
    const std::string output = convert({"read_meshes", "libassimp-dev"}, {format}, file, bytes);
    std::vector<DecodedMesh> meshes;
    for (std::string_view rest = output; !rest.empty();) {
        DecodedMesh& mesh = meshes.emplace_back();
        mesh.face_sizes = take_array<int>(rest);
        mesh.corners = take_array<int>(rest);
        mesh.positions = take_array<vec4>(rest);
        mesh.normals = take_attribute(rest);
        for (Attribute& uvs : mesh.uvs) {
            uvs = take_attribute(rest);
        }
        for (Attribute& colors : mesh.colors) {
            colors = take_attribute(rest);
        }
        if (!std::ranges::all_of(mesh.positions, is_finite)) {
            throw InputError("{}: a vertex's position is not a finite number", shown(file));
        }
    }
    return meshes;
}

}  // namespace rb
