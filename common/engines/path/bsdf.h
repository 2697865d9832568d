// The BSDF of each material: how to evaluate it, and how to sample it. scatter.h has the conventions.
#pragma once

#include "common/engines/path/rough.h"
#include "common/engines/path/transmissive.h"

namespace rb {

// Evaluates the BSDF and its pdf. Mirrors and glass give 0, because a direction that was chosen in
// some other way is never exactly their one direction.
__host__ __device__ inline Reflection reflection_of(const Interaction& surface, vec3 arriving,
                                                    vec3 leaving) {
    const float cosine = dot(surface.normal, leaving);
    if (!(cosine > 0) || surface.is_specular()) return {Rgb(0), 0};
    if (surface.type == MaterialType::diffuse) return {surface.color * (cosine / pi), cosine / pi};

    const Basis basis(surface.normal);
    const vec3 wo = basis.to_local(-arriving);
    const vec3 wi = basis.to_local(leaving);
    if (surface.is_frosted_or_pane()) return detail::first_bounce_reflection(surface, wo, wi);
    return detail::RoughBrdf(surface, wo).towards(wi);
}

// Cosine-weighted sampling of a Lambertian surface. The pdf is cos / pi and the BRDF is color / pi,
// so the weight is just the colour.
__host__ __device__ inline Scatter scatter_diffuse(const Interaction& surface, vec2 random) {
    return {cosine_direction(surface.normal, random), surface.color, sqrtf(1 - random.x) / pi};
}

// Samples a mirror or glass. Glass reflects with a probability equal to its Fresnel reflectance, so
// the reflectance cancels out of the weight.
__host__ __device__ inline Scatter scatter_specular(const Interaction& surface, vec3 arriving,
                                                    Fresnel fresnel, float random) {
    const Scatter reflected{normalize(reflect(arriving, surface.normal)), surface.color, 0};
    if (surface.type == MaterialType::mirror) return reflected;

    const float ratio = surface.is_front ? 1 / surface.ior : surface.ior;
    const float cosine = -dot(arriving, surface.normal);
    const float reflectance = fresnel == Fresnel::exact ? exact_reflectance(cosine, ratio)
                                                        : schlick_reflectance(cosine, ratio);
    if (refracted_cosine(cosine, ratio) == 0 || random < reflectance) return reflected;
    return {.leaving = refracted(arriving, surface.normal, ratio),
            .weight = surface.color,
            .density = 0,
            .goes_through = true,
            .squeeze = ratio * ratio};
}

// Samples the BSDF of a surface of any type.
__host__ __device__ inline Scatter scatter(const Interaction& surface, vec3 arriving,
                                           Fresnel fresnel, vec3 random) {
    if (surface.type == MaterialType::diffuse) return scatter_diffuse(surface, random);
    if (surface.is_frosted_or_pane()) {
        return detail::scatter_transmissive(surface, arriving, random);
    }
    if (surface.is_specular()) return scatter_specular(surface, arriving, fresnel, random.x);
    return scatter_rough(surface, arriving, random);
}

}  // namespace rb
