// Meshes as assimp decodes them. It runs in a program of its own, common/converters/read_meshes.cpp.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/math/vector.h"
#include "common/system/files.h"

namespace rb {

// One value for each vertex, or none.
using Attribute = std::vector<vec4>;

inline bool is_finite(vec4 value) {
    return all(lessThan(abs(value), vec4(infinity)));
}

struct DecodedMesh {
    std::vector<int> face_sizes;
    std::vector<int> corners;  // the vertices of all the faces, face after face
    Attribute positions;       // they are finite
    Attribute normals;
    std::array<Attribute, 2> uvs;  // v grows upwards
    std::array<Attribute, 8> colors;
};

// `format` is "glb", "ply" or "stl". Errors name `file`. A value that is not finite is an error in a
// position, and becomes 0 in any other attribute.
std::vector<DecodedMesh> decode_meshes(std::string_view bytes, const std::string& format,
                                       const fs::path& file);

}  // namespace rb
