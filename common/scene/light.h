// Light sources.
#pragma once

#include "common/math/vector.h"

namespace rb {

struct PointLight {
    vec3 position;
    Rgb power;               // watts
    float range = infinity;  // the distance at which its light has faded to zero

    // The window function (1 - (distance / range)^4)^2, which takes the light smoothly to zero at
    // its range. It does not include the inverse-square law.
    __host__ __device__ float fade_at(float distance) const {
        const float ratio = distance / range;
        const float root = glm::max(1 - ratio * ratio * ratio * ratio, 0.0F);
        return root * root;
    }

    bool operator==(const PointLight&) const = default;
};

// Something that light sampling can pick, with a probability proportional to its power.
struct Emitter {
    enum class Kind { point, triangle, sphere };

    Kind kind;
    int index;             // among the scene's lights, triangles or spheres
    float chance;          // the probability of picking it
    float chances_so_far;  // the cumulative distribution function (CDF), including this emitter
};

// A shadow ray covers only this fraction of the distance to its light, so that a wall on which the
// light hangs does not block it.
constexpr float short_of_light = 0.9999F;

}  // namespace rb
