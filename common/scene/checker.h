// The solid (3D) checker pattern, which every renderer supports.
#pragma once

#include "common/math/vector.h"

namespace rb {

// Space is divided into cubes of this size, with a corner at the origin. They alternate between
// even and odd, as the squares of a chessboard do.
__host__ __device__ inline bool is_in_odd_cube(vec3 position, float size) {
    const glm::bvec3 is_odd = greaterThanEqual(fract(position / (2 * size)), vec3(0.5F));
    return (is_odd.x != is_odd.y) != is_odd.z;
}

}  // namespace rb
