// The opaque materials with microfacets: metal, glossy and pbr. Each is a specular lobe plus a broad one.
// The specular lobe is the microfacet BRDF, in which F is the Fresnel term:
//     f = F * D(h) * G1(wo) * G1(wi) / (4 cos(wo) cos(wi))
#pragma once

#include "common/engines/path/fresnel.h"
#include "common/engines/path/ggx.h"
#include "common/engines/path/ggx_albedo.h"
#include "common/engines/path/interaction.h"
#include "common/engines/path/scatter.h"

namespace rb {

// Of a pbr surface, at normal incidence: a metal's colour, or a dielectric's few percent.
__host__ __device__ inline Rgb specular_color(const Interaction& surface) {
    return mix(Rgb(normal_reflectance(surface.ior)), surface.color, surface.metallic());
}

// What a pbr surface reflects diffusely of the light that arrives at this cosine.
__host__ __device__ inline Rgb diffuse_albedo(const Interaction& surface, float cosine) {
    const GgxAlbedo albedo(surface.roughness);
    return surface.color * (1 - surface.metallic()) *
           (1 - albedo.reflected(cosine, normal_reflectance(surface.ior)));
}

// The same for the light that bounces more than once between the microfacets of a metal. Each bounce tints
// it again, which makes a geometric series.
__host__ __device__ inline Rgb bounced_albedo(const Interaction& surface, float cosine) {
    const GgxAlbedo albedo(surface.roughness);
    const Rgb tint = min(surface.color, 1.0F);
    const float lost = albedo.mean_lost();
    return tint * tint * (1 - lost) / (1.0F - tint * lost) * albedo.lost(cosine);
}

namespace detail {

// The BRDF for one direction wo, in the surface's local basis.
class RoughBrdf {
public:
    __host__ __device__ RoughBrdf(const Interaction& surface, vec3 wo)
        : surface_(surface), wo_(wo), albedo_(surface.roughness) {
        if (surface.type == MaterialType::glossy) {
            diffuse_ = surface.color * (1 - coat(wo.z));
            specular_chance = glm::clamp(chance_against(coat(wo.z)), min_chance, 0.9F);
            return;
        }
        bounced_ = bounced_albedo(surface, wo.z);
        if (is_metal()) {
            specular_chance = chance_against(brightness(surface.color) * (1 - albedo_.lost(wo.z)));
            return;
        }
        bounced_ *= surface.metallic();
        diffuse_ = diffuse_albedo(surface, wo.z);
        const float specular = albedo_.reflected(wo.z, brightness(specular_color(surface)));
        specular_chance = glm::max(chance_against(specular), min_chance);
    }

    __host__ __device__ Reflection towards(vec3 wi) const {
        const Ggx ggx{surface_.roughness};
        const vec3 half_vector = normalize(wo_ + wi);
        const float pdf = ggx.reflection_pdf(wo_, half_vector);
        return {
            fresnel(dot(wo_, half_vector)) * (pdf * ggx.smith_g1(wi)) + broad(wi.z) * (wi.z / pi),
            glm::mix(wi.z / pi, pdf, specular_chance)};
    }

    // The probability of sampling the specular lobe. The broad one is sampled by its cosine.
    float specular_chance;

private:
    static constexpr float min_chance = 0.2F;  // a highlight is small, and very bright

    // Of a surface that is not glossy.
    __host__ __device__ bool is_metal() const {
        return !details_are_compiled || surface_.type != MaterialType::pbr;
    }

    __host__ __device__ float chance_against(float specular) const {
        const float total = specular + brightness(diffuse_ + bounced_);
        return total > 0 ? specular / total : 1;
    }

    __host__ __device__ float coat(float cosine) const {
        return exact_reflectance(cosine, 1 / surface_.ior);
    }

    __host__ __device__ Rgb fresnel(float cosine) const {
        if (surface_.type == MaterialType::glossy) return Rgb(coat(cosine));
        if (is_metal()) return surface_.color;
        return mix(specular_color(surface_), Rgb(1), schlick_weight(cosine));
    }

    // The broad lobe, times pi. A glossy base is lit by what its coat transmits on the way in and out.
    //
    // The others follow Kulla and Conty (2017). If the specular lobe leaves the fraction m(w) of the
    // light, then the lobe m(wo) m(wi) / (pi * mean of m) is reciprocal, and reflects exactly that
    // fraction. For a metal it is the light that bounces between microfacets, and for a dielectric the
    // light that its base scatters.
    __host__ __device__ Rgb broad(float cosine) const {
        if (surface_.type == MaterialType::glossy) return diffuse_ * (1 - coat(cosine));
        const Rgb bounced = bounced_ * (albedo_.lost(cosine) / albedo_.mean_lost());
        if (is_metal()) return bounced;
        const float r0 = normal_reflectance(surface_.ior);
        const float mean = glm::max(1 - albedo_.mean_reflected(r0), 1e-3F);
        return bounced + diffuse_ * ((1 - albedo_.reflected(cosine, r0)) / mean);
    }

    const Interaction& surface_;
    vec3 wo_;
    GgxAlbedo albedo_;
    Rgb diffuse_{0};  // the albedos of the broad lobe's two parts, for light from wo
    Rgb bounced_{0};
};

}  // namespace detail

// Samples such a surface. random.z chooses the lobe.
__host__ __device__ inline Scatter scatter_rough(const Interaction& surface, vec3 arriving,
                                                 vec3 random) {
    const Basis basis(surface.normal);
    const vec3 wo = basis.to_local(-arriving);
    const detail::RoughBrdf brdf(surface, wo);
    const vec3 wi = random.z < brdf.specular_chance
                        ? reflect(-wo, Ggx{surface.roughness}.sample_visible_normal(wo, random))
                        : vec3(point_in_disc(random), sqrtf(1 - random.x));
    const auto [value, pdf] = wi.z > 0 ? brdf.towards(wi) : Reflection{Rgb(0), 0};
    return {normalize(basis.to_world(wi)), pdf > 0 ? value / pdf : Rgb(0), pdf};
}

}  // namespace rb
