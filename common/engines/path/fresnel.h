// Fresnel reflectance: the fraction of light that a dielectric, such as glass, reflects. `cosine`
// is the cosine of the angle of incidence. `ratio` is eta_i / eta_t: the index of refraction on the
// incident side, divided by that on the other side.
#pragma once

#include "common/math/vector.h"

namespace rb {

enum class Fresnel { schlick, exact };

// The cosine of the angle of refraction, by Snell's law. It is 0 for total internal reflection.
__host__ __device__ inline float refracted_cosine(float cosine, float ratio) {
    return sqrtf(glm::max(1 - ratio * ratio * (1 - cosine * cosine), 0.0F));
}

// The Fresnel equations for unpolarised light: the mean of the reflectances of the two
// polarisations.
__host__ __device__ inline float exact_reflectance(float cosine, float ratio) {
    const float cos_refracted = refracted_cosine(cosine, ratio);
    if (cos_refracted == 0) return 1;
    const float r_perpendicular =
        (ratio * cosine - cos_refracted) / (ratio * cosine + cos_refracted);
    const float r_parallel = (cosine - ratio * cos_refracted) / (cosine + ratio * cos_refracted);
    return (r_perpendicular * r_perpendicular + r_parallel * r_parallel) / 2;
}

// The direction in which a ray is refracted, unless it is totally reflected. `normal` faces the ray.
__host__ __device__ inline vec3 refracted(vec3 arriving, vec3 normal, float ratio) {
    const float cosine = -dot(arriving, normal);
    return normalize(ratio * arriving +
                     (ratio * cosine - refracted_cosine(cosine, ratio)) * normal);
}

// Of a thin pane in air. Light bounces between its two faces, and the reflections add up.
__host__ __device__ inline float pane_reflectance(float cosine, float ior) {
    const float one_face = exact_reflectance(cosine, 1 / ior);
    return 2 * one_face / (1 + one_face);
}

// R0, the reflectance at normal incidence. It is the same from both sides.
__host__ __device__ inline float normal_reflectance(float ratio) {
    const float root = (1 - ratio) / (1 + ratio);
    return root * root;
}

__host__ __device__ inline float schlick_weight(float cosine) {
    const float m = 1 - cosine;
    return m * m * m * m * m;
}

// Schlick's approximation, R0 + (1 - R0) (1 - cos)^5. The angle is the one on the side with the lower
// index of refraction.
__host__ __device__ inline float schlick_reflectance(float cosine, float ratio) {
    return glm::mix(normal_reflectance(ratio), 1.0F,
                    schlick_weight(ratio > 1 ? refracted_cosine(cosine, ratio) : cosine));
}

}  // namespace rb
