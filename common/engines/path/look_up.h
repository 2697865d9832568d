// From a hit to an interaction. `scene` is a Scene on the host, or a DeviceScene.
#pragma once

#include "common/engines/path/interaction.h"
#include "common/engines/path/pick_light.h"
#include "common/engines/ray/portable_trace.h"
#include "common/scene/field_distance.h"
#include "common/scene/surface.h"
#include "common/scene/textures.h"

namespace rb {

template <class SceneArrays>
__host__ __device__ int first_field_of(const SceneArrays& scene) {
    return static_cast<int>(scene.triangles.size() + scene.spheres.size());
}

// no_material for a miss.
template <class SceneArrays>
__host__ __device__ int material_of(const SceneArrays& scene, const Hit& hit) {
    if (!hit.found()) return no_material;
    const int sphere = hit.primitive - static_cast<int>(scene.triangles.size());
    const int field = hit.primitive - first_field_of(scene);
    if (sphere < 0) return scene.shading[hit.primitive].material;
    return field < 0 ? scene.sphere_materials[sphere] : scene.fields[field].material;
}

// Lets the fields have their say on a hit among the triangles and spheres.
template <class SceneArrays>
__host__ __device__ void march_fields(const SceneArrays& scene, const Ray& ray, Hit& hit) {
    for (int i = 0; i < static_cast<int>(scene.fields.size()); ++i) {
        march_field(scene.fields[i], scene.field_steps, first_field_of(scene) + i, ray, hit);
    }
}

// The closest hit among all of a scene's primitives.
__host__ __device__ inline Hit first_hit_in(const DeviceScene& scene, const Ray& ray) {
    Hit hit = portable::trace_closest(scene.bvh, ray);
    march_fields(scene, ray, hit);
    return hit;
}

namespace detail {

// A patch, and which of its sides the ray is on.
struct Side {
    Patch patch;
    bool is_front;
    float margin;
};

template <class Steps>
__host__ __device__ Side side_of(const Field& field, const Steps& steps, const Ray& ray, float t) {
    constexpr float least_slope = 0.1F;  // on a ridge of the distance there is none
    const vec3 point = ray.origin + t * ray.direction;
    const vec3 gradient = field_gradient(field, steps, point);
    const vec3 outward = direction_or(gradient, -ray.direction);
    const float slope = glm::max(length(gradient), least_slope);
    const vec3 position = point - outward * (field_distance(field, steps, point) / slope);
    // A ray that only skims the surface may seem to leave it. Its origin knows better.
    return {.patch = {position, outward, outward, 0, field.material},
            .is_front = field_distance(field, steps, ray.origin) > 0,
            .margin = 4 * field.precision / slope};
}

template <class SceneArrays>
__host__ __device__ Side side_at(const SceneArrays& scene, const Ray& ray, const Hit& hit) {
    const int field = hit.primitive - first_field_of(scene);
    if (!scene.fields.empty() && field >= 0) {
        return side_of(scene.fields[field], scene.field_steps, ray, hit.distance);
    }
    const Patch patch = patch_at(scene, ray, hit);
    return {patch, dot(patch.front, ray.direction) < 0,
            2 * rounding_margin * patch.coordinate_scale};
}

// Near a silhouette a smooth normal can face away from the ray. This bends it just far enough back.
__host__ __device__ inline vec3 against(vec3 direction, vec3 normal) {
    constexpr float least_cosine = 1e-3F;
    const float lack = least_cosine + dot(normal, direction);
    return lack > 0 ? direction_or(normal - lack * direction, -direction) : normal;
}

template <class SceneArrays>
__host__ __device__ vec2 uv_at(const SceneArrays& scene, int primitive, const Patch& patch) {
    if (primitive >= static_cast<int>(scene.triangles.size())) return sphere_uv(patch.front);
    const TriangleUv uv = scene.uvs[primitive];
    const vec3 share = patch.corner_shares;
    return share.x * uv.a + share.y * uv.b + share.z * uv.c;
}

}  // namespace detail

// Its colour has the material's image in it, but not yet its pattern.
template <class SceneArrays>
__host__ __device__ Interaction interaction_at(const SceneArrays& scene, const Ray& ray,
                                               const Hit& hit) {
    if (!hit.found()) return no_interaction(scene.background);

    const auto [patch, is_front, margin] = detail::side_at(scene, ray, hit);
    const Material& material = scene.materials[patch.material];
    const vec3 facing = is_front ? patch.front : -patch.front;
    const vec3 smooth =
        dot(patch.smooth_normal, facing) < 0 ? -patch.smooth_normal : patch.smooth_normal;
    const Rgb emission = is_front ? material.emission : Rgb(0);
    Rgb color = material.color;
    if (!scene.texels.empty() && material.texture.type == TextureType::image) {
        color *= image_color(scene.texels, material.texture.image,
                             detail::uv_at(scene, hit.primitive, patch));
    }
    return {.position = patch.position,
            .material = patch.material,
            .normal = detail::against(ray.direction, smooth),
            .type = material.type,
            .is_hit = true,
            .is_front = is_front,
            .lift = facing * margin,
            .ior = material.ior,
            .color = color,
            .roughness = material.roughness,
            .emission = emission,
            .light_density = light_density_at(scene, hit.primitive, emission, ray.origin)};
}

__host__ __device__ inline void paint_pattern(const Texture& texture, Interaction& surface) {
    if (!texture.is_pattern()) return;
    surface.color = mix(surface.color, texture.color, pattern_share(texture, surface.beneath()));
}

}  // namespace rb
