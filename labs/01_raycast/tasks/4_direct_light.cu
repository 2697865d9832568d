// Task 1.4: Direct light (20 points, contract 1)
//
// Write to colors[i] the radiance that surfaces[i] sends back along its ray:
//
//     emission + color * ambient + the sum, over the lights that nothing blocks, of
//     color / pi * power * max(0, cos) / (4 pi d^2) * max(0, 1 - (d / range)^4)^2
//
// color / pi is the Lambertian BRDF, and the rest of that line is the light's irradiance. d is the
// distance from the surface to the light. cos is the cosine of the angle between the surface's
// normal and the direction to the light. A light without a range has range = infinity.
// lighting.ambient is an Rgb, and lighting.lights is a std::span of PointLight in the host's memory.
//
// For each light, write every element of shadows.rays, call shadows.trace() on the host, and read
// shadows.hits. A shadow ray starts at position + lift, where `lift` is the ray offset that prevents
// shadow acne. Its direction has length 1. Its max_distance is the distance to the light times
// `short_of_light`, a provided constant just under 1. A miss needs no shadow ray, and neither does a
// surface that faces away from the light: write idle_ray() for those.
//
// `colors` starts uninitialised. There may be no surfaces or no lights.
//
// Off limits: unlit_color, irradiance_at, reflected_light, shadow_ray. They are in common/, and
// would do this task for you.
//
//     ./renderbook run 1 cornell --accel brute --size 600x600
//     ./renderbook grade 1.4
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

// SOLUTION: Write three kernels: initialise the colours, make a light's shadow rays, add its light.
constexpr int light_block = 256;

__global__ void unlit_kernel(Rgb ambient, DeviceSpan<const Surface> surfaces,
                             DeviceSpan<Rgb> colors) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size()) return;

    const Surface surface = surfaces[i];
    colors[i] = surface.emission + surface.color * ambient;
}

__global__ void shadow_ray_kernel(PointLight light, DeviceSpan<const Surface> surfaces,
                                  DeviceSpan<Ray> rays) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size()) return;

    const Surface surface = surfaces[i];
    const vec3 origin = surface.position + surface.lift;
    const vec3 to_light = light.position - origin;
    const float distance = length(to_light);
    const bool faces_light = surface.is_hit && dot(surface.normal, to_light) > 0;
    rays[i] =
        faces_light ? Ray{origin, to_light / distance, distance * short_of_light} : idle_ray();
}

__global__ void add_light_kernel(PointLight light, DeviceSpan<const Surface> surfaces,
                                 DeviceSpan<const Hit> blockers, DeviceSpan<Rgb> colors) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size() || blockers[i].found()) return;

    const Surface surface = surfaces[i];
    const vec3 to_light = light.position - surface.position;
    if (dot(surface.normal, to_light) <= 0) return;

    const float distance = length(to_light);
    const float cosine = dot(surface.normal, to_light) / distance;
    const float ratio = distance / light.range;
    const float fade = max(0.0F, 1 - ratio * ratio * ratio * ratio);
    const Rgb irradiance = light.power * (cosine * fade * fade / (4 * pi * distance * distance));
    colors[i] += surface.color / pi * irradiance;
}
// END

void direct_light(Lighting lighting, DeviceSpan<const Surface> surfaces, ShadowRays& shadows,
                  DeviceSpan<Rgb> colors) {
    // SOLUTION: Launch the kernels, with a loop over the lights, and delete the next line.
    // STARTER: not_done_yet();
    if (surfaces.empty()) return;

    // Launches run one after another, so each sees everything that the one before it wrote.
    const int grid = divide_up(surfaces.size(), light_block);
    unlit_kernel<<<grid, light_block>>>(lighting.ambient, surfaces, colors);
    for (const PointLight& light : lighting.lights) {
        shadow_ray_kernel<<<grid, light_block>>>(light, surfaces, shadows.rays);
        shadows.trace();
        add_light_kernel<<<grid, light_block>>>(light, surfaces, shadows.hits, colors);
    }
    // END
}

}  // namespace rb::raycast
