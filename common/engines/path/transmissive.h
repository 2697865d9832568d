// Frosted glass and thin panes.
//
// A path takes a random walk among the microfacets until it leaves them on one side (Heitz, Hanika,
// d'Eon and Dachsbacher, 2016). That loses no light at any roughness. Only the light that one bounce
// reflects has a formula, so shadow rays can find that light alone, and the rest counts as specular.
#pragma once

#include <bit>

#include "common/engines/path/fresnel.h"
#include "common/engines/path/ggx.h"
#include "common/engines/path/interaction.h"
#include "common/engines/path/scatter.h"
#include "common/math/random.h"

namespace rb::detail {

__host__ __device__ inline float microfacet_reflectance(const Interaction& surface, float cosine) {
    if (surface.type == MaterialType::pane) return pane_reflectance(cosine, surface.ior);
    return exact_reflectance(cosine, surface.is_front ? 1 / surface.ior : surface.ior);
}

// The colour tints what goes through. Inside a solid, it is what absorption has left of all the light.
__host__ __device__ inline Rgb tint_of(const Interaction& surface, bool goes_through) {
    const bool is_inside = surface.type == MaterialType::frosted && !surface.is_front;
    return goes_through || is_inside ? surface.color : Rgb(1);
}

// The walk samples this in proportion to its value, so the pdf differs from that only by the tint.
__host__ __device__ inline Reflection first_bounce_reflection(const Interaction& surface, vec3 wo,
                                                              vec3 wi) {
    if (surface.roughness == 0) return {Rgb(0), 0};
    const Ggx ggx{surface.roughness};
    const vec3 half_vector = normalize(wo + wi);
    const float pdf = microfacet_reflectance(surface, dot(wo, half_vector)) *
                      ggx.ggx_d(half_vector) /
                      (4 * wo.z * (1 + ggx.smith_lambda(wo) + ggx.smith_lambda(wi)));
    return {pdf * tint_of(surface, /*goes_through=*/false), pdf};
}

// A ray among the microfacets, in a basis whose z points to the side that the ray is on.
struct MicrofacetWalk {
    vec3 direction;
    float height = 1;  // the fraction of the microsurface that lies below the ray
    bool is_through = false;
    int bounces = 0;

    // Moves to the next microfacet, or returns false if the ray escapes.
    __host__ __device__ bool advance(const Ggx& ggx, float random) {
        if (ggx.alpha == 0) return bounces == 0;
        const float lambda = ggx.smith_lambda(direction);
        height *= powf(1 - random, -1 / lambda);
        return height <= 1 && lambda != 0;
    }

    __host__ __device__ void bounce(const Interaction& surface, vec3 normal, float random) {
        const float cosine = -dot(direction, normal);
        if (surface.type == MaterialType::pane) {
            // What a pane transmits is the mirror image of what it reflects.
            if (bounces++ == 0) is_through = random >= microfacet_reflectance(surface, cosine);
            direction = reflect(direction, normal);
            return;
        }
        ++bounces;
        const float ratio = surface.is_front != is_through ? 1 / surface.ior : surface.ior;
        if (random < exact_reflectance(cosine, ratio)) {
            direction = reflect(direction, normal);
            return;
        }
        direction = refracted(direction, normal, ratio) * vec3(1, 1, -1);
        height = 1 - height;
        is_through = !is_through;
    }
};

// A ray has already had its chance to pass through a smooth pane unchanged (see_through.h). What is
// left is the reflection, and whatever the pane's colour transmits beyond its weakest channel.
__host__ __device__ inline Scatter scatter_smooth_pane(const Interaction& surface, vec3 arriving,
                                                       float random) {
    const float reflectance = pane_reflectance(-dot(arriving, surface.normal), surface.ior);
    const float weakest = smallest_component(surface.color);
    const float left = 1 - (1 - reflectance) * weakest;
    if (weakest >= 1 || random * left < reflectance) {
        return {normalize(reflect(arriving, surface.normal)), Rgb(1), 0};
    }
    return {arriving, (surface.color - weakest) / (1 - weakest), 0, /*goes_through=*/true};
}

__host__ __device__ inline Scatter scatter_transmissive(const Interaction& surface, vec3 arriving,
                                                        vec3 random) {
    const bool is_pane = surface.type == MaterialType::pane;
    if (is_pane && surface.roughness == 0) return scatter_smooth_pane(surface, arriving, random.z);

    constexpr int max_bounces = 64;
    const Basis basis(surface.normal);
    const Ggx ggx{surface.roughness};
    MicrofacetWalk walk{basis.to_local(arriving)};
    // The walk needs any number of random numbers, so these three only seed it.
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    for (RandomKey key{bits(random.x), bits(random.y), bits(random.z)};
         walk.bounces < max_bounces && walk.advance(ggx, random_float(key, 0)); ++key.bounce) {
        walk.bounce(surface, ggx.sample_visible_normal(-walk.direction, random_pair(key, 1)),
                    random_float(key, 3));
    }

    const vec3 wi = normalize(walk.direction);
    const bool has_pdf = walk.bounces == 1 && !walk.is_through && !surface.is_specular();
    const float ratio = surface.is_front ? 1 / surface.ior : surface.ior;
    return {.leaving = basis.to_world(wi * vec3(1, 1, walk.is_through ? -1 : 1)),
            .weight = tint_of(surface, walk.is_through),
            .density = has_pdf
                           ? first_bounce_reflection(surface, basis.to_local(-arriving), wi).density
                           : 0,
            .goes_through = walk.is_through,
            .squeeze = walk.is_through && !is_pane ? ratio * ratio : 1};
}

}  // namespace rb::detail
