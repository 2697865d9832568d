// Direct lighting in a detailed scene, with its images, cut-outs, spot lights and environment map.
#pragma once

#include "common/engines/ray/sampler.h"
#include "common/engines/ray/see_through.h"
#include "common/scene/lighting.h"

namespace rb {

// In place of surface_at().
__host__ __device__ inline Surface detailed_surface(const DeviceScene& scene, const Ray& ray,
                                                    const Hit& hit) {
    Surface surface = surface_at(scene, ray, hit);
    if (!hit.found()) {
        if (scene.environment.exists()) {
            surface.emission = scene.environment.radiance(ray.direction);
        }
        return surface;
    }
    const detail::Patch patch = detail::patch_at(scene, ray, hit);
    const MaterialPoint point = material_at(scene, hit.primitive, patch);
    const Texture& texture = point.material.texture;
    surface.emission = point.emission(dot(patch.front, ray.direction) < 0);
    if (texture.type == TextureType::checker) {
        surface.color *= point.tint();
    } else if (texture.is_pattern()) {
        surface.color = mix(point.color(), texture.color, pattern_weight(texture, patch.position));
    } else {
        surface.color = point.color();
    }
    return surface;
}

// What a surface reflects from one light, unless it is in shadow.
__host__ __device__ inline Rgb shadowed_light(const DeviceScene& scene, const Surface& surface,
                                              const PointLight& light) {
    const Rgb reflected = reflected_light(surface, light);
    if (reflected == Rgb(0)) return reflected;
    const Ray ray = shadow_ray(surface, light);
    return see_through(scene, ray, portable::trace_any(scene.bvh, ray)).found() ? Rgb(0)
                                                                                : reflected;
}

__host__ __device__ inline Rgb light_from_spots(const DeviceScene& scene, const Surface& surface) {
    Rgb sum(0);
    for (const SpotLight& spot : scene.spots) {
        sum += shadowed_light(scene, surface, spot.seen_from(surface.position));
    }
    return sum;
}

__host__ __device__ inline Rgb detailed_color(const DeviceScene& scene, const Surface& surface) {
    Rgb color = unlit_color(surface, scene.ambient) + light_from_spots(scene, surface);
    for (const PointLight& light : scene.lights) {
        color += shadowed_light(scene, surface, light);
    }
    return color;
}

// All that follows the closest hit of a camera ray.
RENDERBOOK_RARE_PATH Sample detailed_sample(DeviceScene scene, Ray ray, Hit closest) {
    const Hit hit = see_through(scene, ray, closest);
    const Surface surface = detailed_surface(scene, ray, hit);
    return {detailed_color(scene, surface), hit.distance, surface.normal};
}

}  // namespace rb
