// An orthonormal basis (a local coordinate frame) in which a given direction is +z.
#pragma once

#include "common/math/vector.h"

namespace rb {

struct Basis {
    vec3 x, y, z;  // unit vectors, at right angles to each other

    // `direction` has length 1. The formula is that of Duff et al. (2017), which is accurate for
    // every direction.
    __host__ __device__ explicit Basis(vec3 direction) : z(direction) {
        const float sign = z.z < 0 ? -1.0F : 1.0F;
        const float a = -1 / (sign + z.z);
        const float b = z.x * z.y * a;
        x = {1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
        y = {b, sign + z.y * z.y * a, -z.y};
    }

    __host__ __device__ vec3 to_world(vec3 local) const {
        return local.x * x + local.y * y + local.z * z;
    }

    __host__ __device__ vec3 to_local(vec3 world) const {
        return {dot(world, x), dot(world, y), dot(world, z)};
    }
};

}  // namespace rb
