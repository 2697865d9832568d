// Task 3.2: Diffuse bounces (15 points, contract 1)
//
// bounce_diffuse: paths[i] has hit surfaces[i]. Skip a path that has ended. If it is_alive():
//
//  1. Add throughput * emission to light[path.pixel]. No two live paths have the same pixel.
//  2. If the ray hit nothing (is_hit is false), end() the path.
//  3. If its type is MaterialType::diffuse, bounce the path. Other tasks bounce the other types.
//         origin      position + lift, where `lift` is the ray offset
//         direction   of length 1, sampled with the pdf cos / pi, where cos = dot(normal, direction)
//         density     that pdf
//         throughput  multiplied by the surface's color, which is BRDF * cos / pdf
//
// accumulate: picture[i] is the running mean of samples_before samples. It is uninitialised if that
// number is 0. Update the mean with the new sample light[i], and then set light[i] to 0.
//
// There may be no paths, or no pixels.
//
// Provided:
//     random_pair(key, dimension::scatter)   two numbers in [0, 1); scatter + 2 has two more
//     point_in_disc(random)                  a uniform point of the unit disc, as in task 1
//     Basis(normal).to_world(v)              rotates v so that +z becomes the normal
//
// Off limits: cosine_direction, running_mean.
//
//     ./renderbook run 3 knots --no-compaction --no-light-sampling --no-roulette
//     ./renderbook grade 3.2
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

__global__ void diffuse_kernel(Wave wave, DeviceSpan<const Interaction> surfaces,
                               DeviceSpan<Path> paths, DeviceSpan<Rgb> light) {
    // SOLUTION: Collect the emission, and then end the path, bounce it or leave it.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size() || !paths[i].is_alive()) return;

    Path path = paths[i];
    const Interaction surface = surfaces[i];
    light[path.pixel] += path.throughput * surface.emission;
    if (!surface.is_hit) {
        path.end();
    } else if (surface.type == MaterialType::diffuse) {
        const vec2 random = random_pair(wave.key_for(path.pixel), dimension::scatter);
        const float cosine = sqrtf(1 - random.x);
        path.origin = surface.position + surface.lift;
        path.direction = Basis(surface.normal).to_world(vec3(point_in_disc(random), cosine));
        path.density = cosine / pi;
        path.throughput *= surface.color;
    }
    paths[i] = path;
    // END
}

__global__ void accumulate_kernel(int samples_before, DeviceSpan<Rgb> light,
                                  DeviceSpan<Rgb> picture) {
    // SOLUTION: Move this pixel's mean towards the new sample, and clear the sample.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= picture.size()) return;

    const Rgb mean = samples_before == 0 ? Rgb(0) : picture[i];
    picture[i] = mean + (light[i] - mean) / (samples_before + 1.0F);
    light[i] = Rgb(0);
    // END
}

void bounce_diffuse(Wave wave, DeviceSpan<const Interaction> surfaces, DeviceSpan<Path> paths,
                    DeviceSpan<Rgb> light) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 256;
    diffuse_kernel<<<divide_up(paths.size(), block), block>>>(wave, surfaces, paths, light);
    // END
}

void accumulate(int samples_before, DeviceSpan<Rgb> light, DeviceSpan<Rgb> picture) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (picture.empty()) return;

    constexpr int block = 256;
    accumulate_kernel<<<divide_up(picture.size(), block), block>>>(samples_before, light, picture);
    // END
}

}  // namespace rb::pathtrace
