// If each thread followed one pixel, a warp would wait twice over: for its longest ray at every bounce,
// and for its longest path at every sample. Most of its lanes would stand idle.
//
// Here a warp owns all samples of a tile, and a lane whose path has ended takes the next. Lanes walk the
// tree in step. Those whose ray is done wait only until their waiting has cost as much as shading will.
// Then they shade and bounce, while the others keep their place in the tree.
#include "common/device/warp.cuh"
#include "common/engines/path/follow_path.h"
#include "common/engines/path/path_tracer.h"
#include "common/engines/ray/walk.cuh"

namespace rb {
namespace {

constexpr int block = 64;
constexpr int warps_in_block = block / warp_lanes;
constexpr int tile_width = 8;
constexpr int tile_height = 4;  // a pixel for each lane: with more, the last warps end late

// At most 72 registers for a thread. A few values spill to memory, and more warps fit.
[[maybe_unused]] constexpr int least_blocks_on_a_multiprocessor = 14;

// A kernel holds registers for all that it might do, and the fewer it holds, the more warps can hide
// each other's waits. So one is compiled for each of these.
enum class Needs { bounces, lights, all };

// In steps through the tree, summed over the lanes that stand idle.
__device__ constexpr int patience_with(Needs needs) {
    return needs == Needs::all ? 192 : 96;
}

// A pixel's sums over this launch, in shared memory. Any lane may have one of its paths.
struct Sums {
    Rgb light;
    int segments;
    int shadow_rays;
    int nodes_visited;
    int primitives_tested;

    __device__ void add_light(Rgb gain) {
        if (gain == Rgb(0)) return;
        for (int channel = 0; channel < 3; ++channel) {
            atomicAdd(&light[channel], gain[channel]);
        }
    }

    __device__ void add_ray(int& of_its_kind, const Hit& hit) {
        atomicAdd(&of_its_kind, 1);
        atomicAdd(&nodes_visited, hit.nodes_visited);
        atomicAdd(&primitives_tested, hit.primitives_tested);
    }
};

// Its index in the job's spans, or -1 if it lies beyond them.
__device__ int pixel_of(const PathJob& job, int place_in_tile) {
    const int tile_x = blockIdx.x * warps_in_block + threadIdx.x / warp_lanes;
    const int x = tile_x * tile_width + place_in_tile % tile_width;
    const int y = blockIdx.y * tile_height + place_in_tile / tile_width;
    const int pixel = y * job.camera.size.width + x;
    return x < job.camera.size.width && pixel < job.picture.size() ? pixel : -1;
}

// One lane's path. If it has a shadow ray, that is walked first, and its own next ray straight after.
template <Needs needs>
class Lane {
public:
    Walk walk{idle_ray()};

    __device__ Lane(const DeviceScene& scene, const PathJob& job, Sums* sums)
        : scene_(scene), job_(job), sums_(sums) {
        walk.end();
    }

    __device__ bool has_path() const { return path_.is_alive() || shadow_.is_alive(); }

    // Tickets run through the tile's pixels, sample after sample.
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

    // Any hit settles a shadow.
    __device__ void leave_shadow_if_settled() {
        if (needs == Needs::bounces || !is_on_shadow_) return;
        if (!walk.is_over() && !walk.hit.found()) return;
        is_on_shadow_ = false;
        shadow_hit_ = walk.hit;
        walk = Walk(path_.ray());
        if (!path_.is_alive()) walk.end();
    }

    // Once the walk is over.
    __device__ void shade() {
        Sums& sums = sums_[ticket_ % warp_lanes];
        if (needs != Needs::bounces && shadow_.is_alive()) {
            if (!shadow_hit_.found()) march_fields(scene_, shadow_.ray(), shadow_hit_);
            sums.add_ray(sums.shadow_rays, shadow_hit_);
            if (!shadow_hit_.found()) sums.add_light(shadow_.throughput);
            shadow_.end();
        }
        if (!path_.is_alive()) return;

        // The walk has these too, so the path's own need no registers meanwhile.
        path_.origin = walk.view().origin;
        path_.direction = walk.view().direction;
        march_fields(scene_, path_.ray(), walk.hit);
        sums.add_ray(sums.segments, walk.hit);
        constexpr bool has_patterns = needs == Needs::all;
        const Interaction surface = interaction_at(scene_, path_.ray(), walk.hit);
        const auto [emitted, shadow] =
            meet_surface<has_patterns>(scene_, job_.rules, key(path_.pixel), surface, path_);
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

// Until lanes have stood idle for so many steps between them, or no ray is left.
template <Needs needs>
__device__ void walk_together(const WideBvh& bvh, Lane<needs>& lane, WalkStack& stack, int busy) {
    Walk& walk = lane.walk;
    for (int idle_steps = 0, walking = busy; walking > 0 && idle_steps < patience_with(needs);) {
        if (walk.has_node() && !walk.has_primitive()) walk.open_node(bvh, stack);
        // A primitive waits until a quarter of the lanes have one.
        while (4 * __popc(lanes_with(walk.has_primitive())) > walking) {
            if (walk.has_primitive()) walk.test_primitive(bvh);
        }
        lane.leave_shadow_if_settled();
        walking = __popc(lanes_with(!walk.is_over()));
        idle_steps += busy - walking;
    }
}

__device__ void store(const PathJob& job, int pixel, const Sums& sums) {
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

template <Needs needs>
__global__ void __launch_bounds__(block, least_blocks_on_a_multiprocessor)
    path_kernel(DeviceScene scene, WideBvh bvh, PathJob job) {
    // Once it knows that these are empty, the compiler leaves out all that uses them.
    if (needs != Needs::all) {
        scene.fields = {};
        scene.texels = {};
    }
    if (needs == Needs::bounces) {
        scene.emitters = {};
        job.rules.samples_lights = false;
    }

    __shared__ Sums all_sums[warps_in_block][warp_lanes];
    Sums* sums = all_sums[threadIdx.x / warp_lanes];
    sums[own_lane()] = {};
    __syncwarp();

    WalkStack stack;
    Lane<needs> lane(scene, job, sums);
    const unsigned tickets = job.samples * warp_lanes;
    for (unsigned next_ticket = 0;;) {
        const bool is_between_rays = lane.walk.is_over();
        if (is_between_rays) lane.shade();

        const bool is_free = !lane.has_path();
        const unsigned free_lanes = lanes_with(is_free);
        if (free_lanes == whole_warp && next_ticket >= tickets) break;
        const unsigned ticket = next_ticket + place_among(free_lanes);
        if (is_free && ticket < tickets) lane.start_path(ticket);
        next_ticket += __popc(free_lanes);

        if (is_between_rays && lane.has_path()) lane.start_walk();
        walk_together(bvh, lane, stack, __popc(lanes_with(lane.has_path())));
    }

    __syncwarp();
    const int pixel = pixel_of(job, own_lane());
    if (pixel >= 0) store(job, pixel, sums[own_lane()]);
}

}  // namespace

void trace_paths(const DeviceScene& scene, const WideBvh& bvh, bool has_patterns,
                 const PathJob& job) {
    auto kernel =
        job.rules.samples_lights ? path_kernel<Needs::lights> : path_kernel<Needs::bounces>;
    if (has_patterns || !scene.fields.empty() || !scene.texels.empty()) {
        kernel = path_kernel<Needs::all>;
    }
    const int width = job.camera.size.width;
    const int rows = divide_up(job.picture.size(), width);
    const dim3 grid(divide_up(min(width, job.picture.size()), warps_in_block * tile_width),
                    divide_up(rows, tile_height));
    kernel<<<grid, block>>>(scene, bvh, job);
}

}  // namespace rb
