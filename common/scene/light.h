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

// A point light that shines into a cone, as glTF defines it.
struct SpotLight {
    PointLight light;  // its power is what it would have without the cone
    vec3 direction;    // the cone's axis, of length 1
    float cos_inner;   // its light fades from this angle off the axis
    float cos_outer;   // to nothing at this one

    // The fraction of its light that goes in this direction, which has length 1.
    __host__ __device__ float cone_at(vec3 leaving) const {
        const float width = glm::max(cos_inner - cos_outer, 1e-3F);
        const float ramp = glm::clamp((dot(direction, leaving) - cos_outer) / width, 0.0F, 1.0F);
        return ramp * ramp;
    }

    // The point light that looks the same from `viewer`.
    __host__ __device__ PointLight seen_from(vec3 viewer) const {
        const float cone = cone_at(direction_or(viewer - light.position, direction));
        return {light.position, cone * light.power, light.range};
    }
};

// Something that light sampling can pick, with a probability proportional to its power.
struct Emitter {
    enum class Kind { point, triangle, sphere, spot, environment };

    Kind kind;
    int index;             // among the scene's lights, triangles, spheres or spots
    float chance;          // the probability of picking it
    float chances_so_far;  // the cumulative distribution function (CDF), including this emitter
};

// A shadow ray covers only this fraction of the distance to its light, so that a wall on which the
// light hangs does not block it.
constexpr float short_of_light = 0.9999F;

}  // namespace rb
