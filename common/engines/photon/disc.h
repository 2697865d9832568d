// The disc around a visible point, within which photons are gathered for density estimation.
#pragma once

#include "common/math/vector.h"

namespace rb {

// A wall that stands on the disc cuts off a part of it. Photons beyond the wall lie on the same
// floor, but in another room.
struct alignas(8) Disc {
    static constexpr int most_walls = 4;

    float radius;
    float open_share;  // the fraction of its area that no wall cuts off

    // For each wall, the unit vector straight towards it, divided by the distance to it. Unused
    // entries are zero. The nearest wall comes first.
    vec3 walls[most_walls];

    // Whether the point at `offset` from the centre is behind any of the walls.
    __host__ __device__ bool is_behind_wall(vec3 offset) const {
        if (walls[0] == vec3(0)) return false;
        float farthest = 0;
        for (const vec3 wall : walls) {
            farthest = glm::max(farthest, dot(wall, offset));
        }
        return farthest > 1;
    }
};

// A disc without walls.
__host__ __device__ inline Disc open_disc(float radius) {
    return {radius, 1, {vec3(0), vec3(0), vec3(0), vec3(0)}};
}

}  // namespace rb
