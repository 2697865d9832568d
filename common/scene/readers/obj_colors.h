// Vertex colours in an OBJ file, which follow a position: "v x y z r g b".
#pragma once

#include <string_view>
#include <vector>

#include "common/math/vector.h"
#include "common/system/files.h"

namespace rb {

// One for each position of this tidy text, or none. They are sRGB, up to 1 or up to 255.
std::vector<Rgb> read_vertex_colors(std::string_view text, const fs::path& path);

}  // namespace rb
