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

// Schlick's approximation, R0 + (1 - R0) (1 - cos)^5, where R0 is the reflectance at normal
// incidence. The angle is the one on the side with the lower index of refraction.
__host__ __device__ inline float schlick_reflectance(float cosine, float ratio) {
    const float sqrt_r0 = (1 - ratio) / (1 + ratio);
    const float m = 1 - (ratio > 1 ? refracted_cosine(cosine, ratio) : cosine);
    return glm::mix(sqrt_r0 * sqrt_r0, 1.0F, m * m * m * m * m);
}

}  // namespace rb
