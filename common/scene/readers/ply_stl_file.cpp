#include "common/scene/readers/ply_stl_file.h"

#include <glm/gtc/color_space.hpp>

#include "common/scene/meshes/polygon.h"
#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/binary_numbers.h"
#include "common/scene/readers/decoded_mesh.h"
#include "common/scene/readers/model_files.h"
#include "common/scene/readers/ply_check.h"
#include "common/scene/readers/scene_size.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// Returns what assimp is to read. A binary file has 80 bytes of anything, the number of triangles,
// and 50 bytes for each. Many begin with "solid", as a text file must.
std::string check_stl(std::string bytes, const fs::path& path) {
    constexpr std::size_t title_size = 80;
    constexpr std::size_t header_size = title_size + 4;
    constexpr std::size_t triangle_size = 50;

    const bool is_text = !contains(bytes.substr(0, header_size + triangle_size), {"\0", 1});
    const std::size_t start = lower_case(bytes.substr(0, title_size)).find("solid");
    if (is_text && start != std::string::npos) {
        std::string text = lower_case(bytes.substr(start));
        const std::size_t last_facet = text.rfind("vertex");
        if (text.find("endsolid", last_facet + 1) == std::string::npos) {
            throw InputError("{}: it is truncated: it does not end with 'endsolid'", shown(path));
        }
        if (last_facet == std::string::npos) throw InputError("{}: it has no faces", shown(path));
        return text;
    }
    if (bytes.size() < header_size) {
        throw InputError("{}: it is truncated, or not an STL model", shown(path));
    }
    const std::size_t count = number_at<std::uint32_t>(bytes, title_size);
    const std::size_t present = (bytes.size() - header_size) / triangle_size;
    if (count == 0) throw InputError("{}: it has no faces", shown(path));
    if (present < count) {
        throw InputError("{}: it is truncated, or not an STL model: it has {} of its {}",
                         shown(path), with_commas(present), count_of(count, "triangle"));
    }
    require_room_for_triangles(count);
    bytes.resize(header_size + count * triangle_size);
    bytes.replace(0, title_size, title_size, ' ');
    return bytes;
}

// Each facet is flat. Its winding gives its normal, since the stored ones are often zero or wrong.
Mesh read_stl(const fs::path& path) {
    Mesh mesh;
    for (const DecodedMesh& solid :
         decode_meshes(check_stl(read_regular_file(path), path), "stl", path)) {
        const int first = static_cast<int>(mesh.positions.size());
        for (const vec4& position : solid.positions) {
            mesh.positions.emplace_back(position);
        }
        for (std::size_t i = 0; i + 2 < solid.corners.size(); i += 3) {
            const auto corner = [&](int k) {
                return Corner{first + solid.corners[i + k], static_cast<int>(mesh.normals.size())};
            };
            mesh.faces.push_back({{corner(0), corner(1), corner(2)}});
            mesh.normals.push_back(face_normal(mesh, mesh.faces.back()));
        }
    }
    return mesh;
}

// `corner_uvs` has one element for each corner, or none.
void add_ply_mesh(Mesh& mesh, const DecodedMesh& decoded, const std::vector<vec2>& corner_uvs) {
    mesh.positions = {decoded.positions.begin(), decoded.positions.end()};
    mesh.normals = {decoded.normals.begin(), decoded.normals.end()};
    mesh.uvs = {decoded.uvs[0].begin(), decoded.uvs[0].end()};
    const bool has_corner_uvs = corner_uvs.size() == decoded.corners.size();
    if (has_corner_uvs) mesh.uvs = corner_uvs;
    for (const vec4& color : decoded.colors[0]) {
        mesh.colors.push_back(glm::convertSRGBToLinear(clamp(Rgb(color), 0.0F, 1.0F)));
    }

    int next = 0;
    for (const int size : decoded.face_sizes) {
        std::vector<Corner> polygon(size);
        for (Corner& corner : polygon) {
            corner.position = decoded.corners[next];
            if (!mesh.normals.empty()) corner.normal = corner.position;
            if (!mesh.uvs.empty()) corner.uv = has_corner_uvs ? next : corner.position;
            ++next;
        }
        if (size >= 3) add_polygon(mesh, polygon, 0);
    }
}

Mesh read_ply(const fs::path& path, ModelMaterials materials) {
    const CheckedPly ply = check_ply(read_regular_file(path), path);
    Mesh mesh;
    if (const std::vector<DecodedMesh> meshes = decode_meshes(ply.bytes, "ply", path);
        !meshes.empty()) {
        add_ply_mesh(mesh, meshes[0], ply.corner_uvs);
    }
    const std::optional<fs::path> image =
        ply.images.empty() ? std::nullopt : find_image(path, ply.images[0]);
    for (std::size_t i = 1; i < ply.images.size(); ++i) {
        find_image(path, ply.images[i]);  // it is an input all the same
    }
    if (materials == ModelMaterials::ignore) return mesh;

    // Images and vertex colours multiply the material's colour.
    MaterialSource& source = mesh.materials[0];
    if (ply.images.size() > 1) {
        warn(shown(path) + ": left out its images, because a PLY model can have only one");
    } else if (image && !mesh.uvs.empty()) {
        source.images[Map::color] = {*image};
    }
    if (!source.images.empty() || !mesh.colors.empty()) source.material.color = Rgb(1);
    return mesh;
}

}  // namespace

Mesh read_ply_or_stl(const fs::path& path, ModelMaterials materials) {
    const bool is_stl = lower_case_extension(path) == ".stl";
    Mesh mesh = is_stl ? read_stl(path) : read_ply(path, materials);
    if (mesh.faces.empty()) throw InputError("{}: it has no faces", shown(path));
    return mesh;
}

}  // namespace rb
