// Builds an Interaction from a Hit. `scene` is a Scene on the host, or a DeviceScene.
#pragma once

#include "common/engines/path/detailed_look_up.h"
#include "common/engines/path/hit_side.h"
#include "common/engines/path/pick_light.h"
#include "common/scene/textures.h"

namespace rb {
namespace detail {

template <class SceneArrays>
__host__ __device__ vec2 uv_at(const SceneArrays& scene, int primitive, const Patch& patch) {
    if (primitive >= static_cast<int>(scene.triangles.size())) return sphere_uv(patch.front);
    const TriangleUv uv = scene.uvs[primitive];
    const vec3 weights = patch.barycentrics;
    return weights.x * uv.a + weights.y * uv.b + weights.z * uv.c;
}

}  // namespace detail

// For a scene that is not detailed. The compiler drops the BSDFs of the types after `last_type` from the
// code that follows.
template <class SceneArrays>
__host__ __device__ Interaction
plain_interaction_at(const SceneArrays& scene, const Ray& ray, const Hit& hit,
                     MaterialType last_type = MaterialType::glossy) {
    if (!hit.found()) return no_interaction(scene.background);
    const detail::Side side = detail::side_at(scene, ray, hit);
    const Material& material = scene.materials[side.patch.material];
    const MaterialType type = material.type < last_type ? material.type : last_type;
    Interaction surface =
        detail::interaction_on(side, material, type, side.patch.smooth_normal, ray, hit.distance);
    if (!scene.texels.empty() && material.texture.type == TextureType::image) {
        surface.color *= image_color(scene.texels, material.texture.image,
                                     detail::uv_at(scene, hit.primitive, side.patch));
    }
    if (type == MaterialType::glass) {
        surface.may_be_trapped = detail::is_barely_trapped(surface, side.patch, ray.direction);
    }
    if (side.is_front) surface.emission = material.emission;
    surface.light_density = light_pdf_at(scene, hit.primitive, surface.emission, ray.origin);
    return surface;
}

// The colour of the result includes the material's image texture. paint_pattern() applies a
// procedural pattern.
template <class SceneArrays>
__host__ __device__ Interaction interaction_at(const SceneArrays& scene, const Ray& ray,
                                               const Hit& hit) {
    if constexpr (std::is_same_v<SceneArrays, DeviceScene>) {
        if (scene.is_detailed()) return detail::detailed_interaction(scene, ray, hit);
    }
    return plain_interaction_at(scene, ray, hit);
}

// The first surface that the ray does not see through, from its closest hit.
__host__ __device__ inline Hit visible_hit(const DeviceScene& scene, const Ray& ray,
                                           const Hit& closest) {
    if (!scene.is_detailed() || !may_pass(scene, closest.primitive)) return closest;
    return detail::hit_behind(scene, ray, closest);
}

__host__ __device__ inline void paint_pattern(const Texture& texture, Interaction& surface) {
    if (!texture.is_pattern()) return;
    surface.color = mix(surface.color, texture.color, pattern_weight(texture, surface.beneath()));
}

}  // namespace rb
