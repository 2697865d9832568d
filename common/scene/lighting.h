// Direct lighting of diffuse (Lambertian) surfaces by point lights.
#pragma once

#include "common/scene/light.h"
#include "common/scene/surface.h"

namespace rb {

// The radiance of a surface with every light off. The ambient term is a constant that approximates
// all indirect light.
__host__ __device__ inline Rgb unlit_color(const Surface& surface, Rgb ambient) {
    return surface.emission + surface.color * ambient;
}

// The irradiance from a point light, if nothing blocks it. `normal` has length 1.
//     E = power * cos(theta) / (4 pi distance^2), times the light's fade
__host__ __device__ inline Rgb irradiance_at(vec3 position, vec3 normal, const PointLight& light) {
    const vec3 to_light = light.position - position;
    const float distance = length(to_light);
    const float cosine = dot(normal, to_light) / distance;
    if (!(cosine > 0) || distance >= light.range) return Rgb(0);

    return light.power * (cosine * light.fade_at(distance) / (4 * pi * distance * distance));
}

// The radiance that a diffuse surface reflects from one light: the Lambertian BRDF, color / pi,
// times the irradiance.
__host__ __device__ inline Rgb reflected_light(const Surface& surface, const PointLight& light) {
    return surface.color / pi * irradiance_at(surface.position, surface.normal, light);
}

// The ray starts slightly off the surface. Otherwise it could hit that surface itself, which shows
// as shadow acne.
__host__ __device__ inline Ray shadow_ray(const Surface& surface, const PointLight& light) {
    const vec3 origin = surface.position + surface.lift;
    const float distance = length(light.position - origin);
    return {.origin = origin,
            .direction = (light.position - origin) / distance,
            .max_distance = distance * short_of_light};
}

}  // namespace rb
