// Sampling routines, which turn two uniform random numbers in [0, 1) into a point or a direction.
#pragma once

#include "common/math/basis.h"

namespace rb {

// A uniform point on the unit disc, with pdf 1 / pi. The area within radius r grows as r^2, which
// is why the radius is a square root.
__host__ __device__ inline vec2 point_in_disc(vec2 random) {
    const float angle = 2 * pi * random.y;
    return sqrtf(random.x) * vec2(cosf(angle), sinf(angle));
}

// A uniform point on the cap of the unit sphere above lowest_z, with pdf 1 / (2 pi (1 - lowest_z)).
// Slices of a sphere that are equally thick have equal areas, so z is uniform. With a lowest_z of
// -1, the cap is the whole sphere.
__host__ __device__ inline vec3 point_on_cap(float lowest_z, vec2 random) {
    const float z = 1 - random.x * (1 - lowest_z);
    return {point_in_disc({glm::max(1 - z * z, 0.0F), random.y}), z};
}

// Cosine-weighted hemisphere sampling, with pdf cos(theta) / pi per solid angle. A uniform point on
// the disc is projected up onto the hemisphere (Malley's method).
__host__ __device__ inline vec3 cosine_direction(vec3 normal, vec2 random) {
    return Basis(normal).to_world({point_in_disc(random), sqrtf(1 - random.x)});
}

}  // namespace rb
