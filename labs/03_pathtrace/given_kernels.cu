#include <thrust/copy.h>

#include "common/device/thrust_pointer.h"
#include "common/engines/path/look_up.h"
#include "common/engines/path/steps.h"
#include "common/engines/ray/trace.cuh"
#include "labs/03_pathtrace/given_kernels.h"

namespace rb::pathtrace {
namespace {

constexpr int block = 128;

// A task may have left a path unwritten, or given it a NaN. Such a ray would enter every box.
__device__ bool is_sound(const Path& path) {
    return isfinite(dot(path.origin, path.direction)) && path.direction != vec3(0);
}

// Looking up a primitive that does not exist would crash.
__device__ bool is_sound(const DeviceScene& scene, const Hit& hit) {
    return !isnan(hit.distance) && hit.primitive >= no_primitive &&
           hit.primitive < first_field_of(scene) + scene.fields.size();
}

template <class T>
__device__ bool has_pixel(DeviceSpan<T> image, const Path& path) {
    return path.pixel < static_cast<unsigned>(image.size());
}

template <bool any_will_do>
__global__ void bvh_kernel(DeviceBvh bvh, Queue queue) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= queue.paths.size()) return;

    const Path path = queue.paths[i];
    Hit hit = no_hit(path.ray());
    if (path.is_alive() && is_sound(path)) {
        hit = any_will_do ? trace_any(bvh, path.ray()) : trace_closest(bvh, path.ray());
    }
    queue.hits[i] = hit;
}

__global__ void look_up_kernel(DeviceScene scene, Queue queue, bool hits_are_new,
                               DeviceSpan<Interaction> surfaces, DeviceSpan<Tally> tallies) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size()) return;

    const Path path = queue.paths[i];
    const Hit hit = queue.hits[i];
    if (!path.is_alive() || !is_sound(path) || !is_sound(scene, hit)) {
        surfaces[i] = no_interaction(Rgb(NAN));  // in a live path's pixel, this shows as magenta
        return;
    }
    const Interaction surface = interaction_at(scene, path.ray(), hit);
    surfaces[i] = surface;
    if (!has_pixel(tallies, path)) return;

    const bool goes_on = i % warpSize != 0 && is_sound(scene, queue.hits[i - 1]) &&
                         material_of(scene, queue.hits[i - 1]) == surface.material;
    tallies[path.pixel].add_segment(hit, hits_are_new, /*starts_run=*/!goes_on);
}

__global__ void unblocked_kernel(Queue shadows, DeviceSpan<Rgb> light, DeviceSpan<Tally> tallies) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= shadows.paths.size()) return;

    const Path shadow = shadows.paths[i];
    if (!shadow.is_alive() || !has_pixel(light, shadow)) return;
    const Hit hit = shadows.hits[i];
    if (!hit.found()) light[shadow.pixel] += shadow.throughput;
    if (has_pixel(tallies, shadow)) tallies[shadow.pixel].add_shadow_ray(hit);
}

__global__ void rough_kernel(Wave wave, DeviceSpan<const Interaction> surfaces,
                             DeviceSpan<Path> paths) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size() || !paths[i].is_alive() || !surfaces[i].is_rough()) return;

    Path path = paths[i];
    bounce_path(path, surfaces[i], Fresnel::exact, wave.key_for(path.pixel));
    paths[i] = path;
}

__global__ void first_hits_kernel(Show show, unsigned samples_before, DeviceSpan<const Path> paths,
                                  DeviceSpan<const Interaction> surfaces, DeviceSpan<Rgb> picture) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size() || !has_pixel(picture, paths[i])) return;

    Rgb& mean = picture[paths[i].pixel];
    mean = running_mean(mean, samples_before, first_hit_value(show, paths[i].origin, surfaces[i]));
}

struct IsAlive {
    __host__ __device__ bool operator()(const Path& path) const { return path.is_alive(); }
};

}  // namespace

void hit_bvh(DeviceBvh bvh, bool any_will_do, Queue queue) {
    const auto kernel = any_will_do ? bvh_kernel<true> : bvh_kernel<false>;
    kernel<<<divide_up(queue.paths.size(), block), block>>>(bvh, queue);
}

void look_up(DeviceScene scene, Queue queue, bool hits_are_new, DeviceSpan<Interaction> surfaces,
             DeviceSpan<Tally> tallies) {
    look_up_kernel<<<divide_up(surfaces.size(), block), block>>>(scene, queue, hits_are_new,
                                                                 surfaces, tallies);
}

void add_unblocked(Queue shadows, DeviceSpan<Rgb> light, DeviceSpan<Tally> tallies) {
    unblocked_kernel<<<divide_up(shadows.paths.size(), block), block>>>(shadows, light, tallies);
}

void bounce_rough(Wave wave, DeviceSpan<const Interaction> surfaces, DeviceSpan<Path> paths) {
    rough_kernel<<<divide_up(paths.size(), block), block>>>(wave, surfaces, paths);
}

void accumulate_first_hits(Show show, unsigned samples_before, DeviceSpan<const Path> paths,
                           DeviceSpan<const Interaction> surfaces, DeviceSpan<Rgb> picture) {
    first_hits_kernel<<<divide_up(paths.size(), block), block>>>(show, samples_before, paths,
                                                                 surfaces, picture);
}

int compact_with_thrust(DeviceSpan<const Path> paths, DeviceSpan<Path> survivors) {
    const auto end =
        thrust::copy_if(thrust_begin(paths), thrust_end(paths), thrust_begin(survivors), IsAlive());
    return static_cast<int>(end - thrust_begin(survivors));
}

}  // namespace rb::pathtrace
