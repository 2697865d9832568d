// A warp walks the tree with the beam of 8x8 pixels, and its lanes change roles on the way.
//  - At nodes, each lane takes one box: eight each of four nodes. So 64 rays pass 32 boxes for about the
//    price of one ray at one node.
//  - At primitives, each lane takes two pixels, and tests only those whose boxes cover them.
// Where a tile holds more detail than pixels, its rays share little. There the beam breaks up, and each
// ray goes its own way.
#include "common/device/warp.cuh"
#include "common/engines/ray/walk.cuh"
#include "labs/01_raycast/support/beam.cuh"
#include "labs/01_raycast/support/cast_beams.h"

namespace rb {
namespace {

using glm::ivec2;

constexpr int block = 64;
constexpr int warps_in_block = block / warp_lanes;
constexpr int pixels_of_lane = tile_side * tile_side / warp_lanes;
constexpr int nodes_at_once = warp_lanes / slots_per_node;

// A speck is a node that is smaller than so many pixels. A beam breaks up if it meets too many.
constexpr float speck_pixels = 2;
constexpr int most_specks = 16;
constexpr int most_waiting_nodes = 96;

// Of primitives. More keep more lanes busy, and fewer hide boxes sooner.
constexpr int least_batch = 16;

// At most 64 registers for a thread.
[[maybe_unused]] constexpr int least_blocks_on_a_multiprocessor = 16;

// A node or a primitive that the beam has seen.
struct alignas(8) Seen {
    int index;
    float depth;
};

// A warp's own, in shared memory. A step adds at most one entry for each lane.
struct Lists {
    Seen nodes[most_waiting_nodes + warp_lanes];  // a stack
    Seen primitives[2 * warp_lanes];
    unsigned lines[2 * warp_lanes];  // that each of those covers
    BvhPrimitive batch[warp_lanes];
};

struct Child {
    int index;
    bool is_node;
    Sighting sighting;
    float size;  // of its box
};

__device__ Child child_in(const WideNode& node, int slot, const TileBeam& beam, vec3 eye,
                          float limit) {
    const WideNode whole = node;  // two wide loads; of the bytes, each lane reads only its own
    const bool is_node = (whole.node_slots() >> slot & 1) != 0;
    const unsigned of_its_kind = is_node ? whole.node_slots() : whole.primitive_slots();
    const int first = is_node ? whole.first_child : whole.first_primitive;
    Box box{whole.origin - eye, whole.origin - eye};
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] += whole.cell[axis] * static_cast<float>(node.low[axis].at(slot));
        box.high[axis] += whole.cell[axis] * static_cast<float>(node.high[axis].at(slot));
    }
    const auto [lines, depth] = beam.sight(box, limit);
    const bool is_there = (of_its_kind >> slot & 1) != 0;
    return {.index = first + __popc(of_its_kind & ((1U << slot) - 1)),
            .is_node = is_node,
            .sighting = {is_there ? lines : 0, depth},
            .size = largest_magnitude(box.size())};
}

// This lane's place if these lanes line up from the deepest to the nearest.
__device__ int place_by_depth(unsigned lanes, float depth) {
    const unsigned key =
        (__float_as_uint(depth) & ~(warp_lanes - 1U)) | own_lane();  // no two equal
    int place = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        if (__shfl_sync(whole_warp, key, __ffs(lanes) - 1) > key) ++place;
    }
    return place;
}

// Which of a tile's pixels this lane has.
__device__ ivec2 own_pixel(int which) {
    const int index = which * warp_lanes + own_lane();
    return {index % tile_side, index / tile_side};
}

class TileWalk {
public:
    Hit hits[pixels_of_lane];

    __device__ TileWalk(const WideBvh& bvh, const BeamCamera& camera, ivec2 corner, Lists& lists)
        : bvh_(bvh), camera_(camera), lists_(lists), corner_(corner), beam_(camera, corner) {
        for (Hit& hit : hits) {
            hit = no_hit({.origin = vec3(0), .direction = vec3(0), .max_distance = infinity});
        }
        if (own_lane() == 0) lists_.nodes[0] = {.index = 0, .depth = 0};
        __syncwarp();
    }

    // False if the beam broke up. The hits so far are true ones, but there may be closer.
    __device__ bool run() {
        while (specks_ <= most_specks && nodes_ <= most_waiting_nodes) {
            open_nodes();
            while (primitives_ >= (nodes_ > 0 ? least_batch : 1)) {
                test_primitives();
            }
            if (nodes_ == 0) return true;
        }
        return false;
    }

private:
    __device__ void open_nodes() {
        const int place = nodes_ - 1 - own_lane() / slots_per_node;
        Child child{};
        if (place >= 0 && lists_.nodes[place].depth <= limit_) {
            child = child_in(bvh_.nodes[lists_.nodes[place].index], own_lane() % slots_per_node,
                             beam_, camera_.pinhole.eye, limit_);
        }
        const int opened = min(nodes_, nodes_at_once);
        nodes_ -= opened;
        for (Hit& hit : hits) {
            hit.nodes_visited += opened;
        }
        list(child);
    }

    __device__ void list(const Child& child) {
        const auto [lines, depth] = child.sighting;
        const bool is_node = lines != 0 && child.is_node;
        const bool is_primitive = lines != 0 && !child.is_node;
        const unsigned node_lanes = lanes_with(is_node);
        const unsigned primitive_lanes = lanes_with(is_primitive);
        const int node_place = nodes_ + place_by_depth(node_lanes, depth);
        const int primitive_place = primitives_ + place_among(primitive_lanes);
        __syncwarp();
        if (is_node) lists_.nodes[node_place] = {child.index, depth};
        if (is_primitive) {
            lists_.primitives[primitive_place] = {child.index, depth};
            lists_.lines[primitive_place] = lines;
        }
        __syncwarp();
        nodes_ += __popc(node_lanes);
        primitives_ += __popc(primitive_lanes);
        specks_ +=
            __popc(lanes_with(is_node && child.size < speck_pixels * camera_.pixel_size * depth));
    }

    // Each primitive has a bit for each line that it covers. Transposed, each line has a bit for each
    // primitive, and a pixel's are those that both its column and its row have.
    __device__ void test_primitives() {
        const bool has_one = own_lane() < primitives_;
        primitives_ = max(primitives_ - warp_lanes, 0);
        const int own = primitives_ + own_lane();
        __syncwarp();
        if (has_one) lists_.batch[own_lane()] = bvh_.primitives[lists_.primitives[own].index];
        __syncwarp();
        const unsigned on_line = transposed(has_one ? lists_.lines[own] : 0);

        float deepest = 0;
#pragma unroll
        for (int which = 0; which < pixels_of_lane; ++which) {
            const ivec2 pixel = own_pixel(which);
            const unsigned on_pixel = __shfl_sync(whole_warp, on_line, pixel.x) &
                                      __shfl_sync(whole_warp, on_line, tile_side + pixel.y);
            if (!has_directions_) directions_[which] = camera_.ray_at(corner_ + pixel).direction;
            deepest = max(deepest, test_ray(directions_[which], on_pixel, hits[which]));
        }
        has_directions_ = true;
        limit_ = most_in_warp(deepest);
    }

    // Against those of the batch that have a bit. Returns the depth of its hit.
    __device__ float test_ray(vec3 direction, unsigned bits, Hit& hit) const {
        const RayView view({camera_.pinhole.eye, direction, infinity});
        const float depth_per_distance = dot(direction, camera_.to_depth);
        for (; bits != 0; bits &= bits - 1) {
            const int i = __ffs(bits) - 1;
            if (lists_.primitives[primitives_ + i].depth > hit.distance * depth_per_distance) {
                continue;
            }
            const BvhPrimitive primitive = lists_.batch[i];
            hit.keep_nearer(primitive_distance(view, primitive), primitive.number);
        }
        return hit.distance * depth_per_distance;
    }

    const WideBvh& bvh_;
    const BeamCamera& camera_;
    Lists& lists_;
    ivec2 corner_;
    TileBeam beam_;
    int nodes_ = 1;  // how many wait in the lists
    int primitives_ = 0;
    int specks_ = 0;
    float limit_ = infinity;  // every ray has a hit by this depth
    vec3 directions_[pixels_of_lane]{};
    bool has_directions_ = false;  // a tile that sees nothing never needs them
};

__global__ void __launch_bounds__(block, least_blocks_on_a_multiprocessor)
    beam_kernel(WideBvh bvh, BeamCamera camera, int top, DeviceSpan<Hit> hits) {
    __shared__ Lists lists[warps_in_block];
    const int warp = threadIdx.x / warp_lanes;
    const ivec2 corner =
        ivec2(0, top) + tile_side * ivec2(blockIdx.x * warps_in_block + warp, blockIdx.y);

    TileWalk walk(bvh, camera, corner, lists[warp]);
    const bool is_done = walk.run();
#pragma unroll
    for (int which = 0; which < pixels_of_lane; ++which) {
        const ivec2 pixel = corner + own_pixel(which);
        const int i = (pixel.y - top) * camera.size.width + pixel.x;
        if (pixel.x >= camera.size.width || i >= hits.size()) continue;
        hits[i] =
            is_done ? walk.hits[which] : walk_alone(bvh, camera.ray_at(pixel), walk.hits[which]);
    }
}

}  // namespace

void cast_beams(WideBvh bvh, const Camera& camera, ImageSize size, int top, DeviceSpan<Hit> hits) {
    const dim3 grid(divide_up(size.width, warps_in_block * tile_side),
                    divide_up(hits.size() / size.width, tile_side));
    beam_kernel<<<grid, block>>>(bvh, BeamCamera(camera, size), top, hits);
}

}  // namespace rb
