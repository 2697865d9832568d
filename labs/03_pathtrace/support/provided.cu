// The stages that are not tasks.
#include <thrust/copy.h>

#include "common/device/for_each.cuh"
#include "common/device/thrust_pointer.h"
#include "common/engines/path/look_up.h"
#include "common/engines/path/shadows.h"
#include "common/engines/path/steps.h"
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

constexpr int warp_size = 32;

// A task may have left a path unwritten, or given it a NaN. Such a ray would enter every box.
__host__ __device__ bool is_valid(const Path& path) {
    return std::isfinite(dot(path.origin, path.direction)) && path.direction != vec3(0);
}

// Looking up a primitive that does not exist would crash.
__host__ __device__ bool is_valid(const DeviceScene& scene, const Hit& hit) {
    return !std::isnan(hit.distance) && hit.primitive >= no_primitive &&
           hit.primitive < first_field_of(scene) + scene.fields.size();
}

template <class T>
__host__ __device__ bool has_pixel(DeviceSpan<T> image, const Path& path) {
    return path.pixel < static_cast<unsigned>(image.size());
}

// Counts ray i, which has hit this material.
__host__ __device__ void count_ray(const DeviceScene& scene, DeviceSpan<const Hit> hits, int i,
                                   int material, bool is_cached, Tally& tally) {
    const bool continues_run = i % warp_size != 0 && is_valid(scene, hits[i - 1]) &&
                               material_of(scene, hits[i - 1]) == material;
    tally.add_segment(hits[i], /*is_new=*/!is_cached, /*starts_run=*/!continues_run);
}

// Each query gets a kernel of its own, which holds only one traversal.
template <Query query>
void traverse(Processor processor, DeviceBvh bvh, Queue rays) {
    for_each(processor, rays.paths.size(), [=] __host__ __device__(int i) {
        const Path path = rays.paths[i];
        Hit hit = no_hit(path.ray());
        if (path.is_alive() && is_valid(path)) {
            hit = query == Query::any_hit ? portable::trace_any(bvh, path.ray())
                                          : portable::trace_closest(bvh, path.ray());
        }
        rays.hits[i] = hit;
    });
}

// Task 9 weights the emission of surfaces. That of the environment map is weighted here.
__host__ __device__ Interaction with_weighted_sky(const PathRules& rules, const Path& path,
                                                  Interaction surface) {
    if (surface.is_hit) return surface;
    if (rules.samples_lights) surface.emission *= emission_mis_weight(path, surface);
    surface.light_density = 0;
    return surface;
}

// Each kind of scene gets a kernel of its own too.
template <bool is_detailed>
void find_surfaces(Processor processor, DeviceScene scene, PathRules rules, Wave wave, Queue rays,
                   bool hits_are_cached, DeviceSpan<Interaction> surfaces,
                   DeviceSpan<Tally> tallies) {
    for_each(processor, surfaces.size(), [=] __host__ __device__(int i) {
        const Path path = rays.paths[i];
        const Hit hit = rays.hits[i];
        if (!path.is_alive() || !is_valid(path) || !is_valid(scene, hit)) {
            surfaces[i] = no_interaction(Rgb(NAN));  // a live path's pixel turns magenta
            return;
        }
        const Interaction surface =
            is_detailed ? with_weighted_sky(rules, path, interaction_at(scene, path.ray(), hit))
                        : plain_interaction_at(scene, path.ray(), hit);
        surfaces[i] = release_if_trapped(surface, path.direction, wave.bounce);
        if (has_pixel(tallies, path)) {
            count_ray(scene, rays.hits, i, surface.material, hits_are_cached, tallies[path.pixel]);
        }
    });
}

struct IsAlive {
    __host__ __device__ bool operator()(const Path& path) const { return path.is_alive(); }
};

}  // namespace

void hit_bvh(Processor processor, DeviceBvh bvh, Query query, Queue rays) {
    if (query == Query::any_hit) return traverse<Query::any_hit>(processor, bvh, rays);
    traverse<Query::closest_hit>(processor, bvh, rays);
}

// A shadow ray may be dimmed, and not blocked.
void alpha_test(Processor processor, DeviceScene scene, Query query, Queue rays) {
    for_each(processor, rays.paths.size(), [=] __host__ __device__(int i) {
        Path& path = rays.paths[i];
        Hit& hit = rays.hits[i];
        if (!path.is_alive() || !is_valid(path) || !is_valid(scene, hit)) return;
        if (query == Query::closest_hit) {
            hit = visible_hit(scene, path.ray(), hit);
        } else if (const Rgb left = shadow_transmittance(scene, path.ray(), hit); left != Rgb(0)) {
            path.throughput *= left;
            hit.primitive = no_primitive;
        }
    });
}

// The surface at each hit. This also counts the ray in its pixel's tally.
void look_up(Processor processor, DeviceScene scene, PathRules rules, Wave wave, Queue rays,
             bool hits_are_cached, DeviceSpan<Interaction> surfaces, DeviceSpan<Tally> tallies) {
    const auto stage = scene.is_detailed() ? find_surfaces<true> : find_surfaces<false>;
    stage(processor, scene, rules, wave, rays, hits_are_cached, surfaces, tallies);
}

// Only the counting, as task 10 looks the surfaces up itself.
void count_rays(Processor processor, DeviceScene scene, Queue rays, bool hits_are_cached,
                DeviceSpan<Tally> tallies) {
    for_each(processor, rays.paths.size(), [=] __host__ __device__(int i) {
        const Path& path = rays.paths[i];
        const Hit hit = rays.hits[i];
        if (!has_pixel(tallies, path) || !is_valid(scene, hit)) return;
        count_ray(scene, rays.hits, i, material_of(scene, hit), hits_are_cached,
                  tallies[path.pixel]);
    });
}

// Samples the BSDF of the surfaces with microfacets.
void bounce_rough(Processor processor, Wave wave, DeviceSpan<const Interaction> surfaces,
                  DeviceSpan<Path> paths) {
    for_each(processor, paths.size(), [=] __host__ __device__(int i) {
        if (!paths[i].is_alive() || !surfaces[i].is_rough()) return;
        Path path = paths[i];
        bounce_path(path, surfaces[i], Fresnel::exact, wave.key_for(path.pixel));
        paths[i] = path;
    });
}

void add_unblocked(Processor processor, Queue shadows, DeviceSpan<Rgb> light,
                   DeviceSpan<Tally> tallies) {
    for_each(processor, shadows.paths.size(), [=] __host__ __device__(int i) {
        const Path shadow = shadows.paths[i];
        if (!shadow.is_alive() || !has_pixel(light, shadow)) return;
        const Hit hit = shadows.hits[i];
        if (!hit.found()) light[shadow.pixel] += shadow.throughput;
        if (has_pixel(tallies, shadow)) tallies[shadow.pixel].add_shadow_ray(hit);
    });
}

// What `accumulate` does, for the views that need no bounce.
void show_first_hits(Processor processor, Show show, unsigned samples_before,
                     DeviceSpan<const Path> paths, DeviceSpan<const Interaction> surfaces,
                     DeviceSpan<Rgb> picture) {
    for_each(processor, paths.size(), [=] __host__ __device__(int i) {
        if (!has_pixel(picture, paths[i])) return;
        Rgb& mean = picture[paths[i].pixel];
        mean =
            running_mean(mean, samples_before, first_hit_value(show, paths[i].origin, surfaces[i]));
    });
}

// Task 6 as one library call, on the GPU. It returns the number of survivors.
int compact_with_thrust(DeviceSpan<const Path> paths, DeviceSpan<Path> survivors) {
    const auto end =
        thrust::copy_if(thrust_begin(paths), thrust_end(paths), thrust_begin(survivors), IsAlive());
    return static_cast<int>(end - thrust_begin(survivors));
}

}  // namespace rb::pathtrace
