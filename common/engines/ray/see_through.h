// Rays that pass through cut-outs, blended surfaces and clear panes: what ray tracing APIs do in an
// any-hit shader. The fast traversals know nothing of it. If their hit may be see-through, the ray is
// traced again here, one layer at a time.
#pragma once

#include <bit>

#include "common/engines/path/fresnel.h"
#include "common/engines/ray/portable_trace.h"
#include "common/math/random.h"
#include "common/scene/material_point.h"
#include "common/scene/surface.h"

namespace rb {

// Visits the ray's hits on triangles and spheres in order, and returns the first for which stops(hit).
template <class Stops>
__host__ __device__ Hit first_hit_that(const DeviceBvh& bvh, const Ray& ray, Stops stops) {
    Hit hit{.distance = 0, .primitive = no_primitive, .nodes_visited = 0, .primitives_tested = 0};
    do {
        hit = portable::trace_next(bvh, ray, hit);
    } while (hit.found() && !stops(hit));
    return hit;
}

// A random number for one decision at one hit. Tasks pass no key when they trace, so it is a hash of the
// ray itself.
__host__ __device__ inline float random_at(const Ray& ray, const Hit& hit, unsigned dimension) {
    const auto fold = [](vec3 v) {
        const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
        return bits(v.x) + 0x9E3779B1U * bits(v.y) + 0x85EBCA77U * bits(v.z);
    };
    return random_float({static_cast<std::uint64_t>(hit.primitive), fold(ray.origin),
                         fold(ray.direction), std::bit_cast<std::uint32_t>(hit.distance)},
                        dimension);
}

__host__ __device__ inline MaterialPoint<DeviceScene> material_at(const DeviceScene& scene,
                                                                  int primitive,
                                                                  const detail::Patch& patch) {
    if (primitive < scene.triangles.size()) {
        return {scene, patch.material, primitive, patch.barycentrics};
    }
    return {scene, patch.material, sphere_uv(patch.front)};
}

// A surface that is smoother than this transmits a sharp image.
constexpr float max_clear_roughness = 0.003F;

__host__ __device__ inline bool is_clear(const MaterialPoint<DeviceScene>& point) {
    return point.material.type == MaterialType::glass || point.roughness() < max_clear_roughness;
}

// What a pane transmits, of the light that meets it at this cosine.
__host__ __device__ inline Rgb pane_transmittance(const MaterialPoint<DeviceScene>& point,
                                                  float cosine) {
    return point.transmission() * (1 - pane_reflectance(cosine, point.material.ior)) *
           min(point.color(), 1.0F);
}

// The probability that a ray passes the surface as if it were not there. Taking a pane's grey part in
// this way lets shadow rays find the sun through a window.
__host__ __device__ inline float chance_to_pass(const DeviceScene& scene,
                                                const MaterialPoint<DeviceScene>& point, vec3 front,
                                                vec3 direction) {
    const float cosine = -dot(front, direction);
    const float coverage = point.coverage(cosine > 0);
    if (!scene.blends || !point.details.is_thin || !is_clear(point)) return 1 - coverage;
    return 1 - coverage * (1 - smallest_component(pane_transmittance(point, fabsf(cosine))));
}

// Whether any ray can pass this triangle or sphere so.
__host__ __device__ inline bool may_pass(const DeviceScene& scene, int primitive) {
    const int sphere = primitive - scene.triangles.size();
    if (primitive < 0 || sphere >= scene.spheres.size()) return false;
    const MaterialDetails& details = scene.details[sphere < 0 ? scene.shading[primitive].material
                                                              : scene.sphere_materials[sphere]];
    return details.may_be_cut_out() || (scene.blends && details.is_thin);
}

// The first triangle or sphere that the ray does not pass. `found` is any hit, or the closest.
__host__ __device__ inline Hit see_through(const DeviceScene& scene, const Ray& ray,
                                           const Hit& found) {
    if (!may_pass(scene, found.primitive)) return found;
    return first_hit_that(scene.bvh, ray, [&](const Hit& hit) {
        const detail::Patch patch = detail::patch_at(scene, ray, hit);
        return random_at(ray, hit, 0) >= chance_to_pass(scene,
                                                        material_at(scene, hit.primitive, patch),
                                                        patch.front, ray.direction);
    });
}

}  // namespace rb
