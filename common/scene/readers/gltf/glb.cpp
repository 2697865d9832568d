#include "common/scene/readers/gltf/glb.h"

#include "common/scene/readers/binary_numbers.h"
#include "common/system/errors.h"

namespace rb::gltf {
namespace {

constexpr std::size_t header_size = 12;
constexpr std::size_t chunk_header_size = 8;
constexpr std::string_view json_type = "JSON";
constexpr std::string_view binary_type{"BIN\0", 4};

std::string field(std::uint32_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

void append_chunk(std::string& glb, std::string_view type, std::string_view data) {
    const std::size_t padding = (4 - data.size() % 4) % 4;
    glb.append(field(data.size() + padding)).append(type).append(data);
    glb.append(padding, type == json_type ? ' ' : '\0');
}

}  // namespace

Chunks unpack_glb(std::string_view bytes, const fs::path& path) {
    const auto require_size = [&](std::size_t size) {
        if (bytes.size() >= size) return;
        throw InputError("{}: it is truncated: it has {} bytes, and needs {}", shown(path),
                         with_commas(bytes.size()), with_commas(size));
    };
    require_size(header_size);
    if (const auto version = number_at<std::uint32_t>(bytes, 4); version != 2) {
        throw InputError("{}: it is glTF {}, and only glTF 2 can be read", shown(path), version);
    }
    const std::size_t length = number_at<std::uint32_t>(bytes, 8);
    require_size(length);

    Chunks chunks;
    for (std::size_t at = header_size; at + chunk_header_size <= length;) {
        const std::size_t size = number_at<std::uint32_t>(bytes, at);
        const std::string_view type = bytes.substr(at + 4, 4);
        at += chunk_header_size;
        require_size(at + size);
        if (type == json_type) chunks.json = bytes.substr(at, size);
        if (type == binary_type) chunks.binary = bytes.substr(at, size);
        at += size;
    }
    if (chunks.json.empty()) throw InputError("{}: it has no JSON chunk", shown(path));
    return chunks;
}

std::string pack_glb(const Chunks& chunks) {
    std::string glb = "glTF" + field(2) + field(0);
    append_chunk(glb, json_type, chunks.json);
    append_chunk(glb, binary_type, chunks.binary);
    glb.replace(8, 4, field(glb.size()));
    return glb;
}

}  // namespace rb::gltf
