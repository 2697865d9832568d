// The tuned path tracer: one kernel, with path regeneration.
//
// If each thread followed one pixel, a warp would wait for its longest ray at every bounce, and for
// its longest path at every sample. Most of its lanes would be idle.
//
// Here a warp owns all samples of a tile, and a lane whose path has ended starts the next sample.
// The lanes traverse the BVH in lockstep. Those whose ray is done wait only until their idle time
// has cost as much as shading will. Then they shade and bounce, while the others keep their place
// in the tree.
#pragma once

#include "common/device/warp.cuh"
#include "common/engines/path/follow_path.h"
#include "common/engines/ray/walk.cuh"
#include "labs/03_pathtrace/support/path_tracer.h"

namespace rb::pathtrace::tuned {

constexpr int block = 64;
constexpr int warps_in_block = block / warp_lanes;
constexpr int tile_width = 8;
constexpr int tile_height = 4;  // one pixel for each lane; with more, the last warps finish late

// A kernel reserves registers for everything that it might do. With fewer registers, more warps
// fit, and they hide each other's latency. So the kernel is compiled once for each of these sets of
// features. The first two have only diffuse surfaces.
enum class Features { bounces, lights, materials, textures, fields, details };

// How long lanes may wait before the warp stops to shade: traversal steps, summed over the idle
// lanes.
__device__ constexpr int max_idle_steps(Features features) {
    return features >= Features::textures ? 192 : 96;
}

// A pixel's sums over this launch, in shared memory. Any lane may trace one of the pixel's paths,
// so the additions are atomic.
struct Sums {
    Rgb light;
    int segments;
    int shadow_rays;
    int nodes_visited;
    int primitives_tested;

    __device__ void add_light(Rgb radiance) {
        if (radiance == Rgb(0)) return;
        for (int channel = 0; channel < 3; ++channel) {
            atomicAdd(&light[channel], radiance[channel]);
        }
    }

    __device__ void add_ray(int& ray_count, const Hit& hit) {
        atomicAdd(&ray_count, 1);
        atomicAdd(&nodes_visited, hit.nodes_visited);
        atomicAdd(&primitives_tested, hit.primitives_tested);
    }
};

// The index in the job's spans of a pixel of this warp's tile, or -1 if it lies outside them.
__device__ inline int pixel_of(const PathJob& job, int index_in_tile) {
    const int tile_x = blockIdx.x * warps_in_block + threadIdx.x / warp_lanes;
    const int x = tile_x * tile_width + index_in_tile % tile_width;
    const int y = blockIdx.y * tile_height + index_in_tile / tile_width;
    const int pixel = y * job.camera.size.width + x;
    return x < job.camera.size.width && pixel < job.picture.size() ? pixel : -1;
}

// The state of one lane's path. If it has a shadow ray, that is traced first, and the path's next
// ray straight after it.
template <Features features>
class Lane {
public:
    Walk walk{idle_ray()};

    __device__ Lane(const DeviceScene& scene, const PathJob& job, Sums* sums)
        : scene_(scene), job_(job), sums_(sums) {
        walk.end();
    }

    __device__ bool has_path() const { return path_.is_alive() || shadow_.is_alive(); }

    // A ticket numbers one path of the tile: ticket = sample * warp_lanes + pixel in the tile.
    __device__ void start_path(unsigned ticket) {
        const int pixel = pixel_of(job_, ticket % warp_lanes);
        if (pixel < 0) return;
        ticket_ = ticket;
        bounce_ = 0;
        RandomKey first = key(job_.first_pixel + pixel);
        first.sample %= job_.camera_samples;
        path_ = camera_path(job_.camera, first);
    }

    __device__ void start_walk() {
        is_on_shadow_ = shadow_.is_alive();
        walk = Walk(is_on_shadow_ ? shadow_.ray() : path_.ray());
    }

    // A shadow ray is done at its first hit, which need not be the closest.
    __device__ void finish_shadow_ray_if_done() {
        if (features == Features::bounces || !is_on_shadow_) return;
        if (!walk.is_over() && !walk.hit.found()) return;
        is_on_shadow_ = false;
        shadow_hit_ = walk.hit;
        walk = Walk(path_.ray());
        if (!path_.is_alive()) walk.end();
    }

    // Call this once the traversal is over.
    __device__ void shade() {
        Sums& sums = sums_[ticket_ % warp_lanes];
        if (features != Features::bounces && shadow_.is_alive()) {
            if (!shadow_hit_.found()) march_fields(scene_, shadow_.ray(), shadow_hit_);
            sums.add_ray(sums.shadow_rays, shadow_hit_);
            sums.add_light(shadow_.throughput *
                           shadow_transmittance(scene_, shadow_.ray(), shadow_hit_));
            shadow_.end();
        }
        if (!path_.is_alive()) return;

        // The traversal has a copy of the ray. Restoring it from there frees the path's own
        // registers during the traversal.
        path_.origin = walk.view().origin;
        path_.direction = walk.view().direction;
        march_fields(scene_, path_.ray(), walk.hit);
        walk.hit = visible_hit(scene_, path_.ray(), walk.hit);
        sums.add_ray(sums.segments, walk.hit);
        constexpr bool has_patterns = features >= Features::textures;
        const Interaction surface =
            features <= Features::lights
                ? plain_interaction_at(scene_, path_.ray(), walk.hit, MaterialType::diffuse)
                : interaction_at(scene_, path_.ray(), walk.hit);
        const auto [emitted, shadow] =
            shade_and_bounce<has_patterns>(scene_, job_.rules, key(path_.pixel), surface, path_);
        sums.add_light(emitted);
        shadow_ = shadow;
        ++bounce_;
    }

private:
    __device__ RandomKey key(unsigned pixel) const {
        return {job_.seed, pixel, job_.first_sample + ticket_ / warp_lanes, bounce_};
    }

    const DeviceScene& scene_;
    const PathJob& job_;
    Sums* sums_;
    Path path_ = no_path();
    Path shadow_ = no_path();
    Hit shadow_hit_{};
    bool is_on_shadow_ = false;
    unsigned ticket_ = 0;
    unsigned bounce_ = 0;
};

// Traverses in lockstep, until the lanes have been idle for max_idle_steps() in total, or every ray
// is done.
template <Features features>
__device__ void walk_together(const WideBvh& bvh, Lane<features>& lane, WalkStack& stack,
                              int busy) {
    Walk& walk = lane.walk;
    for (int idle_steps = 0, walking = busy;
         walking > 0 && idle_steps < max_idle_steps(features);) {
        if (walk.has_node() && !walk.has_primitive()) walk.open_node(bvh, stack);
        // Primitive tests are postponed until more than a quarter of the active lanes have one.
        while (4 * __popc(lanes_with(walk.has_primitive())) > walking) {
            if (walk.has_primitive()) walk.test_primitive(bvh);
        }
        lane.finish_shadow_ray_if_done();
        walking = __popc(lanes_with(!walk.is_over()));
        idle_steps += busy - walking;
    }
}

// Merges this launch's samples into the pixel's running mean.
__device__ inline void store(const PathJob& job, int pixel, const Sums& sums) {
    const auto all_samples = static_cast<float>(job.first_sample + job.samples);
    const Rgb before = job.first_sample > 0 ? job.picture[pixel] : Rgb(0);
    job.picture[pixel] =
        before + (sums.light - before * static_cast<float>(job.samples)) / all_samples;
    Tally& tally = job.tallies[pixel];
    tally.segments += static_cast<float>(sums.segments);
    tally.shadow_rays += static_cast<float>(sums.shadow_rays);
    tally.nodes_visited += static_cast<float>(sums.nodes_visited);
    tally.primitives_tested += static_cast<float>(sums.primitives_tested);
}

// The whole kernel. `sums` is in shared memory, and has an element for each lane of this warp.
template <Features features>
__device__ void trace_tile(DeviceScene scene, const WideBvh& bvh, PathJob job, Sums* sums) {
    // When the compiler knows that these are false or empty, it removes all the code that uses them.
    scene.uses_details = features == Features::details;
    if (features < Features::fields) scene.fields = {};
    if (features < Features::textures) scene.texels = {};
    if (features == Features::bounces) {
        scene.emitters = {};
        job.rules.samples_lights = false;
    }

    sums[lane_id()] = {};
    __syncwarp();

    WalkStack stack;
    Lane<features> lane(scene, job, sums);
    const unsigned tickets = job.samples * warp_lanes;
    for (unsigned next_ticket = 0;;) {
        const bool is_between_rays = lane.walk.is_over();
        if (is_between_rays) lane.shade();

        const bool is_free = !lane.has_path();
        const unsigned free_lanes = lanes_with(is_free);
        if (free_lanes == full_warp_mask && next_ticket >= tickets) break;
        const unsigned ticket = next_ticket + rank_in_mask(free_lanes);
        if (is_free && ticket < tickets) lane.start_path(ticket);
        next_ticket += __popc(free_lanes);

        if (is_between_rays && lane.has_path()) lane.start_walk();
        walk_together(bvh, lane, stack, __popc(lanes_with(lane.has_path())));
    }

    __syncwarp();
    const int pixel = pixel_of(job, lane_id());
    if (pixel >= 0) store(job, pixel, sums[lane_id()]);
}

inline dim3 grid_for(const PathJob& job) {
    const int width = job.camera.size.width;
    const int rows = divide_up(job.picture.size(), width);
    const dim3 grid(divide_up(std::min(width, job.picture.size()), warps_in_block * tile_width),
                    divide_up(rows, tile_height));
    return grid;
}

}  // namespace rb::pathtrace::tuned
