// Task 3.9: Light sampling and roulette (15 points, contract 1)
//
// Next-event estimation, with multiple importance sampling (MIS). Two strategies can find a light: a
// shadow ray and a bounce. Every `density` here is a pdf. If one strategy has the pdf `mine` and the
// other has `other`, both per solid angle, the power heuristic gives the first the weight
// mine^2 / (mine^2 + other^2). To turn a light's pdf per area into a pdf per solid angle, multiply it
// by distance^2 / cos, where cos is the cosine at the light.
//
// sample_lights runs before the bounce. paths[i] has hit surfaces[i]. If the path is alive:
//
//  1. Multiply the surface's emission by the MIS weight of path.density against surface.light_density,
//     which is per area. The light's normal is surface.face_normal(). If either pdf is 0, leave the
//     emission as it is.
//  2. If the surface is_hit, pick a light as seen from position + lift, and write the shadow ray
//     towards it to shadows[i]:
//         origin, pixel, direction   from that point to the light's position, for the path's pixel
//         reach                      the distance, times short_of_light
//         throughput                 the path's, times value * emission * weight / the light's pdf
//         density                    0
//     A point light has a cosine of 1, and a weight of 1.
//
// In every other case, write no_path() to shadows[i]. Also write it if the light faces away, or if
// the value is 0.
//
// roulette: play Russian roulette with each live path whose density is above 0. It survives with the
// probability min(largest_magnitude(throughput), 1). Divide a survivor's throughput by that
// probability, and end() the other paths.
//
// There may be no paths. There is always a light.
//
// Provided:
//     pick_light(scene, from, key, dimension::light)   has position, normal, emission, is_point, and
//                                                      `density`, its pdf per area
//     reflection_of(surface, path.direction, to_light) has `value`, which is the BSDF times its cosine,
//                                                      and `density`, the bounce's pdf for to_light
//     random_float(key, dimension::roulette)           a number in [0, 1)
//
// Off limits: power_heuristic, play_roulette.
//
//     ./renderbook run 3 cornell --size 256x256
//     ./renderbook grade 3.9
#include "common/engines/path/bsdf.h"
#include "common/engines/path/pick_light.h"
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

// The MIS weight of the strategy whose pdf is `mine`. `other` may be infinity.
__device__ float weight_of(float mine, float other) {
    // SOLUTION: Return the power heuristic's weight.
    // STARTER: return 1;
    const float ratio = other / mine;
    return 1 / (1 + ratio * ratio);
    // END
}

__device__ Path shadow_towards(const LightPoint& light, const Path& path,
                               const Interaction& surface) {
    // SOLUTION: Compute what this light contributes to the pixel, if nothing blocks it.
    // STARTER: return no_path();
    const vec3 origin = surface.position + surface.lift;
    const float distance = length(light.position - origin);
    const vec3 to_light = (light.position - origin) / distance;
    const float cosine = light.is_point ? 1 : -dot(light.normal, to_light);
    const float pdf = light.density * distance * distance / cosine;
    const Reflection reflection = reflection_of(surface, path.direction, to_light);
    const bool brings_light = cosine > 0 && pdf > 0 && reflection.value != Rgb(0);
    if (!brings_light) return no_path();

    const float weight = light.is_point ? 1 : weight_of(pdf, reflection.density);
    return {.origin = origin,
            .pixel = path.pixel,
            .direction = to_light,
            .reach = distance * short_of_light,
            .throughput = path.throughput * reflection.value * light.emission * (weight / pdf),
            .density = 0};
    // END
}

__global__ void lights_kernel(DeviceScene scene, Wave wave, DeviceSpan<const Path> paths,
                              DeviceSpan<Interaction> surfaces, DeviceSpan<Path> shadows) {
    // SOLUTION: Apply the MIS weight to the emission that this path has found. Then sample a light.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size()) return;

    const Path path = paths[i];
    const Interaction surface = surfaces[i];
    if (!path.is_alive() || !surface.is_hit) {
        shadows[i] = no_path();
        return;
    }
    if (path.density > 0 && surface.light_density > 0) {
        const vec3 segment = surface.position - path.origin;
        const float cosine = fabsf(dot(surface.face_normal(), path.direction));
        const float light_pdf =
            cosine > 0 ? surface.light_density * dot(segment, segment) / cosine : infinity;
        surfaces[i].emission *= weight_of(path.density, light_pdf);
    }
    const LightPoint light = pick_light(scene, surface.position + surface.lift,
                                        wave.key_for(path.pixel), dimension::light);
    shadows[i] = shadow_towards(light, path, surface);
    // END
}

__global__ void roulette_kernel(Wave wave, DeviceSpan<Path> paths) {
    // SOLUTION: End this thread's path, or scale it up to compensate for the paths that end.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size()) return;

    Path& path = paths[i];
    if (!path.is_alive() || path.density == 0) return;
    const float chance = min(largest_magnitude(path.throughput), 1.0F);
    if (random_float(wave.key_for(path.pixel), dimension::roulette) < chance) {
        path.throughput /= chance;
    } else {
        path.end();
    }
    // END
}

void sample_lights(DeviceScene scene, Wave wave, DeviceSpan<const Path> paths,
                   DeviceSpan<Interaction> surfaces, DeviceSpan<Path> shadows) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 128;
    lights_kernel<<<divide_up(paths.size(), block), block>>>(scene, wave, paths, surfaces, shadows);
    // END
}

void roulette(Wave wave, DeviceSpan<Path> paths) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 256;
    roulette_kernel<<<divide_up(paths.size(), block), block>>>(wave, paths);
    // END
}

}  // namespace rb::pathtrace
