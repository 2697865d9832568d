// The GGX (Trowbridge-Reitz) microfacet model, which treats a rough surface as many tiny mirrors.
// Directions are in the surface's local basis, point away from the surface, and have z > 0.
#pragma once

#include "common/math/sampling.h"

namespace rb {

struct Ggx {
    float alpha;  // roughness

    // The normal distribution function D: the area of the microfacets, per solid angle of their
    // normals.
    //     D(h) = 1 / (pi alpha^2 ((h.x^2 + h.y^2) / alpha^2 + h.z^2)^2)
    __host__ __device__ float ggx_d(vec3 normal) const {
        const float spread =
            (normal.x * normal.x + normal.y * normal.y) / alpha + normal.z * normal.z * alpha;
        return 1 / (pi * spread * spread);
    }

    // Smith's masking function G1: the fraction of the microfacets facing this direction that no
    // other microfacet hides.
    __host__ __device__ float smith_g1(vec3 wo) const {
        return 2 * wo.z / (wo.z + length(wo * vec3(alpha, alpha, 1)));
    }

    // Smith's Lambda, from which G1 = 1 / (1 + Lambda). It is below -1 for a direction that points down.
    __host__ __device__ float smith_lambda(vec3 direction) const {
        return (length(direction * vec3(alpha, alpha, 1)) / direction.z - 1) / 2;
    }

    // Samples the distribution of visible normals (VNDF): the normal of the microfacet that a ray
    // from `wo` hits. Stretched until alpha is 1, the microfacets form a hemisphere, which reflects
    // uniformly over a spherical cap (Dupuy and Benyoub, 2023).
    __host__ __device__ vec3 sample_visible_normal(vec3 wo, vec2 random) const {
        const vec3 stretch(alpha, alpha, 1);
        const vec3 stretched = normalize(wo * stretch);
        return direction_or((stretched + point_on_cap(-stretched.z, random)) * stretch,
                            vec3(0, 0, 1));
    }

    // The pdf, per solid angle, of the direction that `wo` is reflected into, when
    // sample_visible_normal() picks the microfacet.
    //     pdf = D(h) G1(wo) / (4 cos(wo))
    __host__ __device__ float reflection_pdf(vec3 wo, vec3 normal) const {
        return ggx_d(normal) * smith_g1(wo) / (4 * wo.z);
    }
};

}  // namespace rb
