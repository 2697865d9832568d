// A surface interaction: the point that a path has hit, with everything that a bounce needs.
#pragma once

#include "common/scene/material.h"

namespace rb {

constexpr int no_material = -1;

// The members are ordered to leave no padding, so that a GPU moves the struct 16 bytes at a time.
struct alignas(16) Interaction {
    vec3 position;
    int material;  // no_material for a miss
    vec3 normal;   // the shading normal: of length 1, interpolated, and facing the ray
    MaterialType type;
    bool is_hit;                      // if not, only `emission` has a meaning
    bool is_front;                    // the ray came from outside
    std::uint8_t metallic_level : 6;  // see metallic()
    bool may_be_trapped : 1;          // see release_if_trapped()
    bool is_followed : 1;  // photon mapping treats it as specular, and follows paths through it
    vec3 lift;  // ray offset: position + lift is on the ray's side, position - lift on the other
    float ior;  // index of refraction, relative to the medium outside
    Rgb color;
    float roughness;
    Rgb emission;         // radiance emitted towards the ray; for a miss, the background
    float light_density;  // the pdf per area with which pick_light samples this point, or 0

    // A point just inside the surface, for looking up a pattern. A floor often lies exactly between
    // two cubes of a checker, where rounding would otherwise choose between them.
    __host__ __device__ vec3 beneath() const {
        return is_front ? position - lift : position + lift;
    }

    // The geometric normal, on the ray's side.
    __host__ __device__ vec3 face_normal() const { return direction_or(lift, normal); }

    __host__ __device__ bool is_specular() const {
        return type == MaterialType::mirror || type == MaterialType::glass ||
               (details_are_compiled && is_followed);
    }

    // Whether it has microfacets.
    __host__ __device__ bool is_rough() const { return type >= MaterialType::metal; }
    __host__ __device__ bool is_frosted_or_pane() const {
        return details_are_compiled && type >= MaterialType::frosted;
    }

    // Of MaterialType::pbr, from 0 to 1.
    static constexpr int full_metallic_level = 63;
    __host__ __device__ float metallic() const {
        return metallic_level * (1.0F / full_metallic_level);
    }
};

__host__ __device__ inline Interaction no_interaction(Rgb background) {
    Interaction miss{};
    miss.material = no_material;
    miss.emission = background;
    return miss;
}

}  // namespace rb
