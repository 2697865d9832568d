// The surface point that a ray has hit, with everything that direct lighting needs.
#pragma once

#include "common/math/sphere.h"
#include "common/math/triangle.h"
#include "common/scene/checker.h"
#include "common/scene/material.h"

namespace rb {

struct alignas(16) Surface {
    bool is_hit;  // if not, everything but `emission` is zero
    vec3 position;
    vec3 lift;     // ray offset: a new ray starts at position + lift, to avoid shadow acne
    vec3 normal;   // the shading normal: of length 1, interpolated, on the side that was hit
    Rgb color;     // albedo: the fraction of the light that is reflected
    Rgb emission;  // radiance emitted back along the ray; for a miss, the background
};

namespace detail {

// The local geometry of a hit, before its normals are flipped to face the ray.
struct Patch {
    vec3 position;
    vec3 front;              // the geometric normal, on the front side
    vec3 smooth_normal;      // the shading normal
    float coordinate_scale;  // the size of the coordinates, which bounds the rounding error
    int material;
    vec3 barycentrics{0};  // only for a triangle
    float bulge = 0;       // how far the smooth surface lies in front of the triangle, or behind it
    float lean_cosine = 1;  // of the largest angle between a corner's normal and the face's
};

// A face whose normals lean by less than this angle, 1.1 degrees, counts as flat.
constexpr float flat_cosine = 0.9998F;

// Smooth normals make a coarse mesh look round, but its flat faces would shadow each other in steps: the
// shadow terminator problem. So shadow rays start on the curved surface that the normals imply (Hanika,
// 2021). This is the mean height above the point of the three corners' tangent planes.
__host__ __device__ inline float bulge_at(const Triangle& triangle, const TriangleShading& shading,
                                          vec3 barycentrics, vec3 position, vec3 cosines) {
    constexpr float min_cosine = 0.75F;  // normals that lean more smooth over a real edge
    const float lean_cosine = smallest_component(abs(cosines));
    if (lean_cosine >= flat_cosine || lean_cosine < min_cosine) return 0;
    const vec3 heights(dot(triangle.a - position, shading.normal_a),
                       dot(triangle.b - position, shading.normal_b),
                       dot(triangle.c - position, shading.normal_c));
    return dot(barycentrics, heights * sign(cosines));
}

// How far a ray should start from the patch. The limit keeps a huge face whose normals lean a little
// from losing the shadows of what lies on it.
__host__ __device__ inline float raised(float margin, const Patch& patch, bool is_front,
                                        float hit_distance) {
    constexpr float max_fraction_of_distance = 0.03F;
    return glm::max(margin, glm::min(is_front ? patch.bulge : -patch.bulge,
                                     max_fraction_of_distance * hit_distance));
}

// Both overloads compute the position from the shape itself. The point origin + t * direction would
// lie beside the surface, by an error that grows with the ray's length.
__host__ __device__ inline Patch patch_on(const Triangle& triangle, const TriangleShading& shading,
                                          const Ray& ray) {
    const auto [a, b, c] = triangle;
    const vec3 weights = corner_weights(RayView(ray), triangle);
    const vec3 barycentrics = weights / (weights.x + weights.y + weights.z);
    const vec3 front = direction_or(cross(b - a, c - a), -ray.direction);
    const vec3 blend = barycentrics.x * shading.normal_a + barycentrics.y * shading.normal_b +
                       barycentrics.z * shading.normal_c;
    const vec3 position = a + barycentrics.y * (b - a) + barycentrics.z * (c - a);
    const vec3 cosines(dot(shading.normal_a, front), dot(shading.normal_b, front),
                       dot(shading.normal_c, front));
    return {.position = position,
            .front = front,
            .smooth_normal = direction_or(blend, front),
            .coordinate_scale = largest_magnitude(a, b, c),
            .material = shading.material,
            .barycentrics = barycentrics,
            .bulge = bulge_at(triangle, shading, barycentrics, position, cosines),
            .lean_cosine = smallest_component(abs(cosines))};
}

__host__ __device__ inline Patch patch_on(const Sphere& sphere, int material, const Ray& ray,
                                          float distance) {
    const vec3 outward =
        direction_or(ray.origin - sphere.center + distance * ray.direction, -ray.direction);
    return {.position = sphere.center + sphere.radius * outward,
            .front = outward,
            .smooth_normal = outward,
            .coordinate_scale = largest_magnitude(sphere.center) + sphere.radius,
            .material = material};
}

template <class SceneArrays>
__host__ __device__ Patch patch_at(const SceneArrays& scene, const Ray& ray, const Hit& hit) {
    const int sphere = hit.primitive - static_cast<int>(scene.triangles.size());
    return sphere < 0
               ? patch_on(scene.triangles[hit.primitive], scene.shading[hit.primitive], ray)
               : patch_on(scene.spheres[sphere], scene.sphere_materials[sphere], ray, hit.distance);
}

}  // namespace detail

// `scene` is a Scene on the host, or its arrays on the device.
template <class SceneArrays>
__host__ __device__ Surface surface_at(const SceneArrays& scene, const Ray& ray, const Hit& hit) {
    if (!hit.found()) return {false, vec3(0), vec3(0), vec3(0), Rgb(0), scene.background};

    const detail::Patch patch = detail::patch_at(scene, ray, hit);
    const Material material = scene.materials[patch.material];
    const bool from_front = dot(patch.front, ray.direction) < 0;
    const vec3 facing = from_front ? patch.front : -patch.front;
    const float margin = 2 * rounding_margin * patch.coordinate_scale;
    // A floor often lies exactly between two cubes of a checker. Looking up the pattern just
    // beneath the surface keeps rounding from choosing between them.
    const vec3 beneath = patch.position - margin * patch.front;
    const bool is_checked = material.texture.type == TextureType::checker &&
                            is_in_odd_cube(beneath, material.texture.size);
    return {
        .is_hit = true,
        .position = patch.position,
        // The step back along the ray also clears the second wall, if the hit is right in a corner.
        .lift = facing * detail::raised(margin, patch, from_front, hit.distance) -
                ray.direction * (margin / 2),
        .normal = dot(patch.smooth_normal, facing) < 0 ? -patch.smooth_normal : patch.smooth_normal,
        .color = is_checked ? material.texture.color : material.color,
        .emission = from_front ? material.emission : Rgb(0)};
}

}  // namespace rb
