// A solid of glass or of a liquid: a closed surface with a medium inside it.
#pragma once

#include "common/math/box.h"

namespace rb {

constexpr int no_body = -1;

// A scene lists its bodies from the smallest to the largest. Where several overlap, the first of
// them fills the space: ice displaces the water around it, and a bubble the glass.
struct Body {
    Box bounds;
    int material;
    bool has_neighbours;  // another body may touch it, overlap it or lie in it
    bool is_slab;         // its two large faces are parallel, so it hardly bends light
};

}  // namespace rb
