// Builds an Interaction from a Hit. `scene` is a Scene on the host, or a DeviceScene.
#pragma once

#include "common/engines/path/interaction.h"
#include "common/engines/path/pick_light.h"
#include "common/engines/ray/portable_trace.h"
#include "common/scene/field_distance.h"
#include "common/scene/surface.h"
#include "common/scene/textures.h"

namespace rb {

// The primitive index of the scene's first distance field.
template <class SceneArrays>
__host__ __device__ int first_field_of(const SceneArrays& scene) {
    return static_cast<int>(scene.triangles.size() + scene.spheres.size());
}

// The index of the material that was hit, or no_material for a miss.
template <class SceneArrays>
__host__ __device__ int material_of(const SceneArrays& scene, const Hit& hit) {
    if (!hit.found()) return no_material;
    const int sphere = hit.primitive - static_cast<int>(scene.triangles.size());
    const int field = hit.primitive - first_field_of(scene);
    if (sphere < 0) return scene.shading[hit.primitive].material;
    return field < 0 ? scene.sphere_materials[sphere] : scene.fields[field].material;
}

// Sphere-traces every distance field, and updates `hit` if one of them is closer.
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

// The local geometry of a hit, which side of it the ray is on, and how far to offset a new ray.
struct Side {
    Patch patch;
    bool is_front;
    float margin;
};

template <class Steps>
__host__ __device__ Side side_of(const Field& field, const Steps& steps, const Ray& ray, float t) {
    constexpr float min_slope = 0.1F;  // the gradient vanishes on a ridge of the distance
    const vec3 point = ray.origin + t * ray.direction;
    const vec3 gradient = field_gradient(field, steps, point);
    const vec3 outward = direction_or(gradient, -ray.direction);
    const float slope = glm::max(length(gradient), min_slope);
    const vec3 position = point - outward * (field_distance(field, steps, point) / slope);
    // At a grazing hit, the normal may suggest that the ray is leaving the surface. The sign of the
    // distance at the ray's origin is more reliable.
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

// Near a silhouette, a shading normal can face away from the ray. This bends it just far enough to
// face the ray again.
__host__ __device__ inline vec3 bent_to_face(vec3 direction, vec3 normal) {
    constexpr float min_cosine = 1e-3F;
    const float shortfall = min_cosine + dot(normal, direction);
    return shortfall > 0 ? direction_or(normal - shortfall * direction, -direction) : normal;
}

template <class SceneArrays>
__host__ __device__ vec2 uv_at(const SceneArrays& scene, int primitive, const Patch& patch) {
    if (primitive >= static_cast<int>(scene.triangles.size())) return sphere_uv(patch.front);
    const TriangleUv uv = scene.uvs[primitive];
    const vec3 weights = patch.barycentrics;
    return weights.x * uv.a + weights.y * uv.b + weights.z * uv.c;
}

}  // namespace detail

// The colour of the result includes the material's image texture. paint_pattern() applies a
// procedural pattern.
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
            .normal = detail::bent_to_face(ray.direction, smooth),
            .type = material.type,
            .is_hit = true,
            .is_front = is_front,
            .lift = facing * margin,
            .ior = material.ior,
            .color = color,
            .roughness = material.roughness,
            .emission = emission,
            .light_density = light_pdf_at(scene, hit.primitive, emission, ray.origin)};
}

__host__ __device__ inline void paint_pattern(const Texture& texture, Interaction& surface) {
    if (!texture.is_pattern()) return;
    surface.color = mix(surface.color, texture.color, pattern_weight(texture, surface.beneath()));
}

}  // namespace rb
