// Direct lighting with shadow rays, for one surface point, within one thread.
#pragma once

#include "common/engines/ray/device_scene.h"
#include "common/engines/ray/trace.cuh"
#include "common/scene/lighting.h"

namespace rb {

__device__ inline Rgb shade(const DeviceScene& scene, const Surface& surface) {
    Rgb color = unlit_color(surface, scene.ambient);
    for (const PointLight light : scene.lights) {
        const Rgb reflected = reflected_light(surface, light);
        if (reflected != Rgb(0) && !is_blocked(scene.bvh, shadow_ray(surface, light))) {
            color += reflected;
        }
    }
    return color;
}

}  // namespace rb
