// What a path has hit, and the geometry there. `scene` is a Scene on the host, or a DeviceScene.
#pragma once

#include "common/engines/path/interaction.h"
#include "common/engines/ray/portable_trace.h"
#include "common/scene/field_distance.h"
#include "common/scene/surface.h"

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

// A shading normal can also reflect the ray into the surface, which shows as a black rim. This bends it
// until the reflection just clears the face.
__host__ __device__ inline vec3 bent_to_reflect(vec3 direction, vec3 normal, vec3 facing) {
    constexpr float min_cosine = 0.01F;
    const vec3 reflected = reflect(direction, normal);
    const float shortfall =
        glm::min(min_cosine, -dot(direction, facing) / 2) - dot(reflected, facing);
    if (shortfall <= 0) return normal;
    return direction_or(direction_or(reflected + shortfall * facing, facing) - direction, facing);
}

// Whether a ray inside glass may be reflected totally only because the mesh is coarse: the angle by which
// it is past the critical one is about that by which the face's normals lean.
__host__ __device__ inline bool is_barely_trapped(const Interaction& surface, const Patch& patch,
                                                  vec3 direction) {
    const float lean = patch.lean_cosine;
    if (surface.is_front || surface.ior <= 1 || lean >= flat_cosine) return false;
    const float cosine = -dot(direction, surface.normal);
    const float sin_critical = 1 / surface.ior;
    const float cos_critical = sqrtf(1 - sin_critical * sin_critical);
    const float cos_limit =
        cos_critical * (2 * lean * lean - 1) -
        sin_critical * 2 * lean * sqrtf(1 - lean * lean);  // of critical + 2 * lean
    return cosine > cos_limit && cosine < 1.04F * cos_critical;
}

// The interaction with a surface of this type and this shading normal, as yet without its emission.
__host__ __device__ inline Interaction interaction_on(const Side& side, const Material& material,
                                                      MaterialType type, vec3 normal,
                                                      const Ray& ray, float distance) {
    const auto& [patch, is_front, margin] = side;
    const vec3 facing = is_front ? patch.front : -patch.front;
    normal = bent_to_face(ray.direction, dot(patch.smooth_normal, facing) < 0 ? -normal : normal);
    if (type != MaterialType::diffuse) normal = bent_to_reflect(ray.direction, normal, facing);
    const bool transmits = type == MaterialType::glass || type >= MaterialType::frosted;
    return {.position = patch.position,
            .material = patch.material,
            .normal = normal,
            .type = type,
            .is_hit = true,
            .is_front = is_front,
            .metallic_level = 0,
            .may_be_trapped = false,
            .is_followed = false,
            .lift = facing * (transmits ? margin : raised(margin, patch, is_front, distance)),
            .ior = material.ior,
            .color = material.color,
            .roughness = material.roughness,
            .emission = Rgb(0),
            .light_density = 0};
}

}  // namespace detail
}  // namespace rb
