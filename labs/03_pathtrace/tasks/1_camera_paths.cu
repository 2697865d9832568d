// Task 3.1: Camera paths (10 points, contract 1)
//
// Start paths[i] at a thin-lens camera, for pixel first_pixel + i of an image of camera.size. There
// may be no paths. Set these fields:
//
//     origin      a point of the lens, sampled uniformly over its area
//     pixel       first_pixel + i, which is y * width + x
//     direction   of length 1, towards the point where the pixel's pinhole ray crosses the plane
//                 that lies lens.focus_distance along lens.pinhole.forward
//     reach       infinity (the ray's maximum distance)
//     throughput  Rgb(1)
//     density     0 (after a bounce this is the direction's pdf, but a camera ray needs none)
//
// With camera.has_jitter, the pinhole ray goes through a uniformly sampled point of the pixel.
// Without it, the ray goes through the pixel's centre. `lens` is camera.lens: a disc of lens.radius
// around lens.pinhole.eye, with the axes lens.right and lens.up. The radius may be 0.
//
// Provided:
//     lens.pinhole.ray_through(film)         the pinhole's Ray; film runs from (0, 0) to (1, 1)
//     wave.key_for(pixel)                    the key for this path's random numbers
//     random_pair(key, dimension::jitter)    two numbers in [0, 1); dimension::lens has two more
//
// Off limits: lens_ray, point_in_disc.
//
//     ./renderbook run 3 pearls --show normal
//     ./renderbook grade 3.1
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

// Maps two random numbers to a uniformly distributed point of the disc of radius 1.
__device__ vec2 disc_point(vec2 random) {
    // SOLUTION: Turn one number into a radius, and the other into an angle.
    // STARTER: return vec2(0);
    const float radius = sqrtf(random.x);
    const float angle = 2 * pi * random.y;
    return radius * vec2(cosf(angle), sinf(angle));
    // END
}

__global__ void camera_kernel(PathCamera camera, Wave wave, int first_pixel,
                              DeviceSpan<Path> paths) {
    // SOLUTION: Pick a point of the pixel, find where it is in focus, and aim there from the lens.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size()) return;

    const auto [width, height] = camera.size;
    const unsigned pixel = first_pixel + i;
    const RandomKey key = wave.key_for(pixel);
    const vec2 within = camera.has_jitter ? random_pair(key, dimension::jitter) : vec2(0.5F);
    const vec2 film = (vec2(pixel % width, pixel / width) + within) / vec2(width, height);

    const ThinLens lens = camera.lens;
    const vec3 central = lens.pinhole.ray_through(film).direction;
    const vec3 to_focus = central * (lens.focus_distance / dot(central, lens.pinhole.forward));
    const vec2 disc = lens.radius * disc_point(random_pair(key, dimension::lens));
    const vec3 offset = disc.x * lens.right + disc.y * lens.up;
    paths[i] = {.origin = lens.pinhole.eye + offset,
                .pixel = pixel,
                .direction = normalize(to_focus - offset),
                .reach = infinity,
                .throughput = Rgb(1),
                .density = 0};
    // END
}

void camera_paths(PathCamera camera, Wave wave, int first_pixel, DeviceSpan<Path> paths) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 256;
    camera_kernel<<<divide_up(paths.size(), block), block>>>(camera, wave, first_pixel, paths);
    // END
}

}  // namespace rb::pathtrace
