// The steps of path tracing, for one path. The CPU reference runs each step over a whole wavefront,
// and the tuned kernel runs them one after another in each thread.
#pragma once

#include "common/engines/path/bsdf.h"
#include "common/engines/path/path.h"
#include "common/engines/path/path_camera.h"
#include "common/engines/path/pick_light.h"

namespace rb {

// Starts a path at the camera, with a throughput of 1.
__host__ __device__ inline Path camera_path(const PathCamera& camera, const RandomKey& key) {
    const auto [width, height] = camera.size;
    const vec2 in_pixel = camera.has_jitter ? random_pair(key, dimension::jitter) : vec2(0.5F);
    const vec2 film = (vec2(key.pixel % width, key.pixel / width) + in_pixel) / vec2(width, height);
    const Ray ray = lens_ray(camera.lens, film, random_pair(key, dimension::lens));
    return {ray.origin, key.pixel, ray.direction, infinity, Rgb(1), 0};
}

// Light that enters a smooth ball always gets out again. In a coarse mesh of a ball it can circle under the
// surface until its path ends, which shows as a black rim. So after some bounces, the normal is turned
// towards such a ray until it can leave.
__host__ __device__ inline Interaction release_if_trapped(Interaction surface, vec3 arriving,
                                                          unsigned bounce) {
    constexpr unsigned first_bounce = 5;
    if (!surface.may_be_trapped || bounce < first_bounce) return surface;
    surface.may_be_trapped = false;
    const float sine = 0.9F / surface.ior;
    const vec3 across =
        direction_or(surface.normal - dot(surface.normal, arriving) * arriving, vec3(0));
    surface.normal = sine * across - sqrtf(1 - sine * sine) * arriving;
    return surface;
}

// Samples the BSDF to continue a path from the surface that it has hit.
__host__ __device__ inline void bounce_path(Path& path, const Interaction& surface, Fresnel fresnel,
                                            const RandomKey& key) {
    const vec3 random(random_pair(key, dimension::scatter),
                      random_float(key, dimension::scatter + 2));
    const Scatter next = scatter(release_if_trapped(surface, path.direction, key.bounce),
                                 path.direction, fresnel, random);
    path.origin = surface.position + (next.goes_through ? -surface.lift : surface.lift);
    path.direction = next.leaving;
    path.throughput *= next.weight * next.squeeze;
    path.density = next.density;
}

// Veach's power heuristic for multiple importance sampling (MIS). It is the weight of a sample from
// the strategy with `pdf`, when another strategy could have produced it with `other_pdf`.
//     weight = pdf^2 / (pdf^2 + other_pdf^2)
__host__ __device__ inline float power_heuristic(float pdf, float other_pdf) {
    const float ratio = other_pdf / pdf;
    return 1 / (1 + ratio * ratio);
}

// The MIS weight of emission that a BSDF sample has hit, since light sampling could have found it
// too. The factor distance^2 / cosine converts the light's pdf from area to solid angle.
__host__ __device__ inline float emission_mis_weight(const Path& path, const Interaction& surface) {
    if (path.density == 0 || surface.light_density == 0) return 1;
    const vec3 offset = surface.position - path.origin;
    const float cosine = -dot(surface.face_normal(), path.direction);
    return cosine > 0
               ? power_heuristic(path.density, surface.light_density * dot(offset, offset) / cosine)
               : 0;
}

// Next-event estimation: samples a light, and returns a shadow ray to it. The ray's throughput is
// the radiance that the pixel gains if nothing blocks it, weighted by MIS.
template <class SceneArrays>
__host__ __device__ Path shadow_path(const SceneArrays& scene, const Path& path,
                                     const Interaction& surface, const RandomKey& key,
                                     bool uses_mis = true) {
    if (!surface.is_hit || surface.is_specular()) return no_path();
    const vec3 origin = surface.position + surface.lift;
    const LightPoint light = pick_light(scene, origin, key, dimension::light);
    const float distance = length(light.position - origin);
    const vec3 direction = (light.position - origin) / distance;
    const float cosine = light.is_point ? 1 : -dot(light.normal, direction);
    const float light_pdf = light.density * distance * distance / cosine;
    const Reflection reflection = reflection_of(surface, path.direction, direction);
    const bool brings_light = cosine > 0 && light_pdf > 0 && reflection.density > 0;
    if (!brings_light) return no_path();

    const float weight =
        light.is_point || !uses_mis ? 1 : power_heuristic(light_pdf, reflection.density);
    const Rgb contribution =
        path.throughput * reflection.value * light.emission * (weight / light_pdf);
    return {origin, path.pixel, direction, distance * short_of_light, contribution, 0};
}

// Russian roulette. A path survives with a probability equal to its largest throughput, and is then
// divided by that probability, which keeps the estimate unbiased.
//
// There is no roulette after a specular bounce. Inside glass the factor 1 / eta^2 lowers the
// throughput, but the path gets it back on the way out.
__host__ __device__ inline void play_roulette(Path& path, const RandomKey& key) {
    const float survival = largest_magnitude(path.throughput);
    if (path.density == 0 || survival >= 1) return;
    path.throughput =
        random_float(key, dimension::roulette) < survival ? path.throughput / survival : Rgb(0);
}

// The mean of `count` earlier samples and one more. If `count` is 0, `mean` may be uninitialised.
__host__ __device__ inline Rgb running_mean(Rgb mean, unsigned count, Rgb sample) {
    return count == 0 ? sample : mean + (sample - mean) / static_cast<float>(count + 1);
}

}  // namespace rb
