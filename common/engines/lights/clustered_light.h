// Shading a point with one light, and with all the lights of its cluster.
#pragma once

#include "common/engines/lights/clusters.h"
#include "common/engines/lights/surface_point.h"

namespace rb {

// The radiance that a surface reflects towards the eye from one light. Most lights are out of
// range, so that is tested first, and without a square root.
__host__ __device__ inline Rgb light_from(const PointLight& light, const Reflector& surface) {
    const vec3 offset = light.position - surface.point.position;
    const float distance_squared = dot(offset, offset);
    if (distance_squared >= light.range * light.range || dot(surface.point.normal, offset) <= 0) {
        return Rgb(0);
    }

    const float distance = sqrtf(distance_squared);
    const vec3 to_light = offset * (1 / distance);
    const float falloff = light.fade_at(distance) / (4 * pi * distance_squared);
    return surface.reflectance(to_light) * light.power *
           (dot(surface.point.normal, to_light) * falloff);
}

// Calls visit(PointLight) for each light in the list of a pixel's cluster, and returns how many
// there are.
template <class Visit>
__host__ __device__ int for_each_light(const Lighting& lighting, const LightLists& lists, int pixel,
                                       float depth, Visit visit) {
    const int cluster = cluster_of(lists.grid, pixel, depth);
    const int start = lists.starts[cluster];
    const int end = lists.starts[cluster + 1];
    for (int entry = start; entry < end; ++entry) {
        visit(lighting.lights[lists.entries[entry]]);
    }
    return end - start;
}

struct Lit {
    Rgb color;
    int lights_tried;
};

__host__ __device__ inline Lit lit_by_cluster(const Lighting& lighting, const LightLists& lists,
                                              int pixel, const SurfacePoint& point) {
    const Reflector surface(point, lighting);
    Rgb sum = surface.unlit;
    const int tried =
        for_each_light(lighting, lists, pixel, point.depth,
                       [&](const PointLight& light) { sum += light_from(light, surface); });
    return {sum, tried};
}

}  // namespace rb
