// What an MTL material means. The format describes Phong shading, and each exporter bends it in its own
// way to say more. docs/obj.md lists the rules.
#pragma once

#include <array>

#include "common/scene/readers/mtl_file.h"

namespace rb {

// The keywords of the images that a material may show.
inline constexpr std::array drawn_images{"map_kd", "map_ke", "map_d", "map_pr", "map_pm", "norm"};

MaterialSource interpret(const MtlMaterial& mtl);

}  // namespace rb
