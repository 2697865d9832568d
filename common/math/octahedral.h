// Octahedral encoding: a unit vector stored as two small integers.
//
// The vector is projected onto the octahedron |x| + |y| + |z| = 1. Seen from above, the upper half
// of the octahedron covers the middle of a square, and the lower half is folded out over that
// square's corners.
#pragma once

#include "common/math/vector.h"

namespace rb {

// Mirrors a point in the edge |x| + |y| = 1 of its quadrant. This function is its own inverse.
__host__ __device__ inline vec2 octahedral_fold(vec2 point) {
    return {copysignf(1 - fabsf(point.y), point.x), copysignf(1 - fabsf(point.x), point.y)};
}

// Encodes a direction. The lowest `bits` bits hold the square's x, with 0 for -1 and all ones for
// 1. The next `bits` bits hold its y.
__host__ __device__ inline unsigned octahedral_code(vec3 direction, int bits) {
    vec2 point = vec2(direction) / (fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z));
    if (direction.z < 0) point = octahedral_fold(point);
    const glm::uvec2 levels(round((0.5F * point + 0.5F) * static_cast<float>((1 << bits) - 1)));
    return levels.x | levels.y << bits;
}

// Decodes the result of octahedral_code() into a unit vector.
__host__ __device__ inline vec3 octahedral_direction(unsigned code, int bits) {
    const unsigned top = (1U << bits) - 1;
    const vec2 point = vec2(code & top, code >> bits) * (2.0F / top) - 1.0F;
    const float z = 1 - fabsf(point.x) - fabsf(point.y);
    return normalize(vec3(z < 0 ? octahedral_fold(point) : point, z));
}

}  // namespace rb
