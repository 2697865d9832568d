// The BSDF (bidirectional scattering distribution function) of each material: how to evaluate it,
// and how to sample it.
//
// `arriving` is the direction of a ray towards the surface, and `leaving` is a direction away from
// it. For a camera path, most books write these as -wo and wi. Camera paths and photons scatter in
// the same way, except for the factor Scatter::squeeze.
#pragma once

#include "common/engines/path/fresnel.h"
#include "common/engines/path/ggx.h"
#include "common/engines/path/interaction.h"

namespace rb {

// The BSDF, evaluated for one pair of directions.
struct Reflection {
    Rgb value;      // the BSDF, times the cosine of `leaving`
    float density;  // the pdf with which a bounce samples `leaving`, per solid angle
};

// A BSDF sample.
struct Scatter {
    vec3 leaving;
    Rgb weight;     // BSDF * cosine / pdf, which multiplies the throughput; 0 if the path ends
    float density;  // the pdf; 0 for mirrors and glass, whose BSDF is a delta distribution
    bool goes_through = false;  // transmission: the ray is refracted to the other side
    // The radiance scale (eta_i / eta_t)^2. Refraction changes radiance by this factor, but does
    // not change a photon's power.
    float squeeze = 1;
};

namespace detail {

// The probability that a glossy surface samples its coat and not its diffuse base. It is about the
// coat's fraction of the reflected light, clamped so that neither lobe is sampled too rarely.
__host__ __device__ inline float coat_probability(const Interaction& surface, float cosine) {
    const float coat = exact_reflectance(cosine, 1 / surface.ior);
    const float total = coat + (1 - coat) * brightness(surface.color);
    return total > 0 ? glm::clamp(coat / total, 0.2F, 0.9F) : 1;
}

// The microfacet BRDF, in the surface's local basis. Metal has its colour as the Fresnel term F.
//     f = F * D(h) * G1(wo) * G1(wi) / (4 cos(wo) cos(wi))
// A glossy surface adds a diffuse base, lit by what its coat transmits on the way in and out.
__host__ __device__ inline Reflection rough_reflection(const Interaction& surface, vec3 wo,
                                                       vec3 wi) {
    const Ggx ggx{surface.roughness};
    const vec3 half_vector = normalize(wo + wi);
    const float pdf = ggx.reflection_pdf(wo, half_vector);
    const float specular = pdf * ggx.smith_g1(wi);
    if (surface.type == MaterialType::metal) return {surface.color * specular, pdf};

    const auto coat = [&](float cosine) { return exact_reflectance(cosine, 1 / surface.ior); };
    const Rgb diffuse = surface.color * ((1 - coat(wo.z)) * (1 - coat(wi.z)) * wi.z / pi);
    return {diffuse + coat(dot(wo, half_vector)) * specular,
            glm::mix(wi.z / pi, pdf, coat_probability(surface, wo.z))};
}

}  // namespace detail

// Evaluates the BSDF and its pdf. Mirrors and glass give 0, because a direction that was chosen in
// some other way is never exactly their one direction.
__host__ __device__ inline Reflection reflection_of(const Interaction& surface, vec3 arriving,
                                                    vec3 leaving) {
    const float cosine = dot(surface.normal, leaving);
    if (!(cosine > 0) || surface.is_specular()) return {Rgb(0), 0};
    if (surface.type == MaterialType::diffuse) return {surface.color * (cosine / pi), cosine / pi};

    const Basis basis(surface.normal);
    return detail::rough_reflection(surface, basis.to_local(-arriving), basis.to_local(leaving));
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
    const float cos_refracted = refracted_cosine(cosine, ratio);
    const float reflectance = fresnel == Fresnel::exact ? exact_reflectance(cosine, ratio)
                                                        : schlick_reflectance(cosine, ratio);
    if (cos_refracted == 0 || random < reflectance) return reflected;
    return {
        .leaving = normalize(ratio * arriving + (ratio * cosine - cos_refracted) * surface.normal),
        .weight = surface.color,
        .density = 0,
        .goes_through = true,
        .squeeze = ratio * ratio};
}

// Samples metal or a glossy surface. random.z chooses between the coat and the diffuse base.
__host__ __device__ inline Scatter scatter_rough(const Interaction& surface, vec3 arriving,
                                                 vec3 random) {
    const Basis basis(surface.normal);
    const Ggx ggx{surface.roughness};
    const vec3 wo = basis.to_local(-arriving);
    const bool samples_microfacet =
        surface.type == MaterialType::metal || random.z < detail::coat_probability(surface, wo.z);
    const vec3 leaving =
        samples_microfacet
            ? normalize(reflect(arriving, basis.to_world(ggx.sample_visible_normal(wo, random))))
            : cosine_direction(surface.normal, random);
    const auto [value, pdf] = reflection_of(surface, arriving, leaving);
    return {leaving, pdf > 0 ? value / pdf : Rgb(0), pdf};
}

// Samples the BSDF of a surface of any type.
__host__ __device__ inline Scatter scatter(const Interaction& surface, vec3 arriving,
                                           Fresnel fresnel, vec3 random) {
    if (surface.type == MaterialType::diffuse) return scatter_diffuse(surface, random);
    if (surface.is_specular()) return scatter_specular(surface, arriving, fresnel, random.x);
    return scatter_rough(surface, arriving, random);
}

}  // namespace rb
