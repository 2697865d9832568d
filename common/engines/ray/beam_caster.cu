// A warp walks the tree with the beam of 8x8 pixels, and its lanes change roles on the way.
//  - At nodes, each lane takes one box: eight each of four nodes. So 64 rays pass 32 boxes for about the
//    price of one ray at one node.
//  - At primitives, each lane takes two pixels, and tests only those whose boxes cover them.
// Where a tile holds more detail than pixels, its rays share little, and one warp would keep the whole
// GPU waiting. Such a tile is handed over to a second kernel, where each ray goes its own way.
#include "common/device/warp.cuh"
#include "common/engines/ray/beam.cuh"
#include "common/engines/ray/beam_caster.h"
#include "common/engines/ray/trace.cuh"

namespace rb {
namespace {

using glm::ivec2;

constexpr int block = tile_side * tile_side;
constexpr int warps_in_block = block / warp_lanes;
constexpr int pixels_of_lane = tile_side * tile_side / warp_lanes;
constexpr int nodes_at_once = warp_lanes / slots_per_node;

constexpr int most_steps = 24;
constexpr int most_waiting_nodes = 64;
constexpr int least_batch =
    16;  // of primitives: more keep more lanes busy, and fewer hide boxes sooner
constexpr int hard_blocks = 4096;  // enough to fill a large GPU

// At most 64 registers for a thread.
[[maybe_unused]] constexpr int least_blocks_on_a_multiprocessor = 16;

struct Frame {
    WideBvh bvh;
    BeamCamera camera;
    int top;
    int bottom;
    DeviceSpan<Hit> hits;
    DeviceSpan<ivec2> hard_tiles;  // their first pixels
    DeviceSpan<int> hard_count;

    __device__ bool has(ivec2 pixel) const {
        return pixel.x < camera.size.width && pixel.y < bottom;
    }
    __device__ Hit& hit_at(ivec2 pixel) const {
        return hits[(pixel.y - top) * camera.size.width + pixel.x];
    }
};

__device__ ivec2 pixel_in_tile(int index) {
    return {index % tile_side, index / tile_side};
}

// A node or a primitive that the beam has seen.
struct alignas(8) Seen {
    int index;
    float depth;
};

// A warp's own, in shared memory.
struct Lists {
    Seen nodes[96 + warp_lanes];  // a stack
    Seen primitives[2 * warp_lanes];
    unsigned lines[2 * warp_lanes];  // of those primitives
#ifdef STAGE
    BvhPrimitive staged[32];
#endif
};

struct Child {
    Sighting sighting;
    int index;
    bool is_node;
};

__device__ Child child_in(const WideNode& node, int slot, const TileBeam& beam, vec3 eye,
                          float limit) {
    const WideNode whole = node;
    const bool is_node = (whole.node_slots() >> slot & 1) != 0;
    const unsigned of_its_kind = is_node ? whole.node_slots() : whole.primitive_slots();
    const int first = is_node ? whole.first_child : whole.first_primitive;
    Box box{whole.origin - eye, whole.origin - eye};
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] += whole.cell[axis] * static_cast<float>(node.low[axis].at(slot));
        box.high[axis] += whole.cell[axis] * static_cast<float>(node.high[axis].at(slot));
    }
    const Sighting sighting = beam.sight(box, limit);
    const bool is_there = (of_its_kind >> slot & 1) != 0;
    return {{is_there ? sighting.lines : 0, sighting.depth},
            first + __popc(of_its_kind & ((1U << slot) - 1)),
            is_node};
}

// This lane's place if these lanes line up from the deepest to the nearest.
__device__ int place_by_depth(unsigned lanes, float depth) {
    const unsigned key = (__float_as_uint(depth) & ~(warp_lanes - 1U)) | own_lane();
    int place = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        if (__shfl_sync(whole_warp, key, __ffs(lanes) - 1) > key) ++place;
    }
    return place;
}

class TileWalk {
public:
    Hit hits[pixels_of_lane];

    __device__ TileWalk(const Frame& frame, ivec2 corner, Lists& lists)
        : frame_(frame), lists_(lists), corner_(corner), beam_(frame.camera, corner) {
        for (Hit& hit : hits) {
            hit = no_hit({.origin = vec3(0), .direction = vec3(0), .max_distance = infinity});
        }
        if (own_lane() == 0) lists_.nodes[0] = {0, 0};
        __syncwarp();
    }

    __device__ ivec2 pixel(int which) const {
        return corner_ + pixel_in_tile(which * warp_lanes + own_lane());
    }

    // False if it gave up.
    __device__ bool run() {
        for (int step = 0; step < most_steps && nodes_ <= most_waiting_nodes; ++step) {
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
            child = child_in(frame_.bvh.nodes[lists_.nodes[place].index],
                             own_lane() % slots_per_node, beam_, frame_.camera.pinhole.eye, limit_);
        }
        const int opened = min(nodes_, nodes_at_once);
        nodes_ -= opened;
        for (Hit& hit : hits) {
            hit.nodes_visited += opened;
        }

        const auto [lines, depth] = child.sighting;
        const unsigned node_lanes = lanes_with(lines != 0 && child.is_node);
        const unsigned primitive_lanes = lanes_with(lines != 0 && !child.is_node);
        const int node_place = nodes_ + place_by_depth(node_lanes, depth);
        const int primitive_place = primitives_ + place_among(primitive_lanes);
        __syncwarp();
        if (lines != 0 && child.is_node) lists_.nodes[node_place] = {child.index, depth};
        if (lines != 0 && !child.is_node) {
            lists_.primitives[primitive_place] = {child.index, depth};
            lists_.lines[primitive_place] = lines;
        }
        nodes_ += __popc(node_lanes);
        primitives_ += __popc(primitive_lanes);
        __syncwarp();
    }

    // Each primitive has a bit for each line that it covers. Transposed, each line has a bit for each
    // primitive, and a pixel's are those that both its column and its row have.
    __device__ void test_primitives() {
        const int count = min(primitives_, warp_lanes);
        primitives_ -= count;
#ifdef STAGE
        __syncwarp();
        if (own_lane() < count)
            lists_.staged[own_lane()] =
                frame_.bvh.primitives[lists_.primitives[primitives_ + own_lane()].index];
        __syncwarp();
#endif
        const unsigned on_line =
            transposed(own_lane() < count ? lists_.lines[primitives_ + own_lane()] : 0);
        float deepest = 0;
#pragma unroll
        for (int which = 0; which < pixels_of_lane; ++which) {
            const ivec2 place = pixel(which) - corner_;
            const unsigned on_pixel = __shfl_sync(whole_warp, on_line, place.x) &
                                      __shfl_sync(whole_warp, on_line, tile_side + place.y);
            if (!has_directions_) directions_[which] = frame_.camera.ray_at(pixel(which)).direction;
            const RayView view({frame_.camera.pinhole.eye, directions_[which], infinity});
            const float depth_per_distance = dot(view.direction, frame_.camera.to_depth);
            Hit& hit = hits[which];
            for (unsigned left = on_pixel; left != 0; left &= left - 1) {
                const Seen seen = lists_.primitives[primitives_ + __ffs(left) - 1];
                if (seen.depth > hit.distance * depth_per_distance) continue;
#ifdef STAGE
                const BvhPrimitive primitive = lists_.staged[__ffs(left) - 1];
#else
                const BvhPrimitive primitive = frame_.bvh.primitives[seen.index];
#endif
                hit.keep_nearer(primitive_distance(view, primitive), primitive.number);
            }
            deepest = max(deepest, hit.distance * depth_per_distance);
        }
        has_directions_ = true;
        limit_ = most_in_warp(deepest);
    }

    const Frame& frame_;
    Lists& lists_;
    ivec2 corner_;
    TileBeam beam_;
    int nodes_ = 1;  // how many wait in the lists
    int primitives_ = 0;
    float limit_ = infinity;  // every ray has a hit by this depth
    vec3 directions_[pixels_of_lane]{};
    bool has_directions_ = false;  // a tile that sees nothing never needs them
};

__global__ void __launch_bounds__(block, least_blocks_on_a_multiprocessor)
    beam_kernel(Frame frame) {
    __shared__ Lists lists[warps_in_block];
    const int warp = threadIdx.x / warp_lanes;
    const ivec2 corner((blockIdx.x * warps_in_block + warp) * tile_side,
                       frame.top + blockIdx.y * tile_side);
    if (!frame.has(corner)) return;

    TileWalk walk(frame, corner, lists[warp]);
    if (!walk.run() && own_lane() == 0)
        frame.hard_tiles[atomicAdd(&frame.hard_count[0], 1)] = corner;
#pragma unroll
    for (int which = 0; which < pixels_of_lane; ++which) {
        if (frame.has(walk.pixel(which))) frame.hit_at(walk.pixel(which)) = walk.hits[which];
    }
}

// Only the device knows how many tiles there are, so the grid is fixed and its blocks take turns.
__global__ void hard_tiles_kernel(Frame frame) {
    for (int tile = blockIdx.x; tile < frame.hard_count[0]; tile += gridDim.x) {
        const ivec2 pixel = frame.hard_tiles[tile] + pixel_in_tile(threadIdx.x);
        if (!frame.has(pixel)) continue;
        Hit& hit = frame.hit_at(pixel);
        hit = trace_closer(frame.bvh, frame.camera.ray_at(pixel), hit);
    }
}

}  // namespace

BeamCaster::BeamCaster(ImageSize size)
    : size_(size),
      hard_tiles_(divide_up(size.width, tile_side) * divide_up(size.height, tile_side)) {}

void BeamCaster::cast(WideBvh bvh, const Camera& camera, int top, DeviceSpan<Hit> hits) {
    const int rows = hits.size() / size_.width;
    const Frame frame{bvh,        BeamCamera(camera, size_), top, top + rows, hits, hard_tiles_,
                      hard_count_};
    const dim3 grid(divide_up(size_.width, warps_in_block * tile_side), divide_up(rows, tile_side));
    hard_count_.fill_with_zeros();
    beam_kernel<<<grid, block>>>(frame);
    hard_tiles_kernel<<<min(hard_blocks, hard_tiles_.size()), block>>>(frame);
}

}  // namespace rb
