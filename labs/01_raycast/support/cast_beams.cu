// Packet traversal. A warp traverses the wide BVH with the beam of an 8x8 tile, and its lanes have
// two roles.
//  - At nodes, each lane tests one box: the eight children of each of four nodes. So 64 rays are
//    tested against 32 boxes for about the cost of one ray at one node.
//  - At primitives, each lane has two pixels, and tests only the primitives whose boxes cover them.
// Where a tile has more detail than pixels, its rays are not coherent. The beam is then abandoned,
// and each ray is traced alone.
#include "common/device/warp.cuh"
#include "common/engines/ray/walk.cuh"
#include "labs/01_raycast/support/beam.cuh"
#include "labs/01_raycast/support/cast_beams.h"

namespace rb {
namespace {

using glm::ivec2;

constexpr int block = 64;
constexpr int warps_in_block = block / warp_lanes;
constexpr int pixels_per_lane = tile_side * tile_side / warp_lanes;
constexpr int nodes_at_once = warp_lanes / slots_per_node;

// A node is tiny if it is less than this many pixels across. A beam that meets too many tiny nodes
// is abandoned.
constexpr float tiny_node_pixels = 2;
constexpr int max_tiny_nodes = 16;
constexpr int max_waiting_nodes = 96;

// The fewest primitives that are tested together. A larger batch keeps more lanes busy, and a
// smaller one finds hits sooner, which culls the boxes behind them.
constexpr int min_batch = 16;

// This limits a thread to 64 registers.
[[maybe_unused]] constexpr int min_blocks_per_multiprocessor = 16;

// A node or a primitive whose box the beam overlaps.
struct alignas(8) Candidate {
    int index;
    float depth;
};

// One warp's work lists, in shared memory. A step adds at most one entry for each lane.
struct Lists {
    Candidate nodes[max_waiting_nodes + warp_lanes];  // a stack
    Candidate primitives[2 * warp_lanes];
    unsigned lines[2 * warp_lanes];  // the Footprint::lines of each of those primitives
    BvhPrimitive batch[warp_lanes];
};

struct Child {
    int index;
    bool is_node;
    Footprint footprint;
    float size;  // of its box
};

__device__ Child child_in(const WideNode& node, int slot, const TileBeam& beam, vec3 eye,
                          float limit) {
    // Two wide loads fetch the header. Of the quantised bytes, each lane reads only its own.
    const WideNode whole = node;
    const bool is_node = (whole.node_slots() >> slot & 1) != 0;
    const unsigned slots_of_kind = is_node ? whole.node_slots() : whole.primitive_slots();
    const int first = is_node ? whole.first_child : whole.first_primitive;
    Box box{whole.origin - eye, whole.origin - eye};
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] += whole.cell[axis] * static_cast<float>(node.low[axis].at(slot));
        box.high[axis] += whole.cell[axis] * static_cast<float>(node.high[axis].at(slot));
    }
    const auto [lines, depth] = beam.footprint_of(box, limit);
    const bool is_occupied = (slots_of_kind >> slot & 1) != 0;
    return {.index = first + __popc(slots_of_kind & ((1U << slot) - 1)),
            .is_node = is_node,
            .footprint = {is_occupied ? lines : 0, depth},
            .size = largest_magnitude(box.size())};
}

// This lane's rank among `lanes`, in order from the deepest to the nearest.
__device__ int rank_by_depth(unsigned lanes, float depth) {
    // The lane's index in the lowest bits makes every key unique.
    const unsigned key = (__float_as_uint(depth) & ~(warp_lanes - 1U)) | lane_id();
    int place = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        if (__shfl_sync(full_warp_mask, key, __ffs(lanes) - 1) > key) ++place;
    }
    return place;
}

// The position in the tile of one of this lane's pixels.
__device__ ivec2 own_pixel(int which) {
    const int index = which * warp_lanes + lane_id();
    return {index % tile_side, index / tile_side};
}

class TileWalk {
public:
    Hit hits[pixels_per_lane];

    __device__ TileWalk(const WideBvh& bvh, const BeamCamera& camera, ivec2 corner, Lists& lists)
        : bvh_(bvh), camera_(camera), lists_(lists), corner_(corner), beam_(camera, corner) {
        for (Hit& hit : hits) {
            hit = no_hit({.origin = vec3(0), .direction = vec3(0), .max_distance = infinity});
        }
        if (lane_id() == 0) lists_.nodes[0] = {.index = 0, .depth = 0};
        __syncwarp();
    }

    // Returns false if the beam was abandoned. The hits so far are then real, but there may be
    // closer ones.
    __device__ bool run() {
        while (tiny_nodes_ <= max_tiny_nodes && nodes_ <= max_waiting_nodes) {
            open_nodes();
            while (primitives_ >= (nodes_ > 0 ? min_batch : 1)) {
                test_primitives();
            }
            if (nodes_ == 0) return true;
        }
        return false;
    }

private:
    __device__ void open_nodes() {
        const int place = nodes_ - 1 - lane_id() / slots_per_node;
        Child child{};
        if (place >= 0 && lists_.nodes[place].depth <= limit_) {
            child = child_in(bvh_.nodes[lists_.nodes[place].index], lane_id() % slots_per_node,
                             beam_, camera_.pinhole.eye, limit_);
        }
        const int opened = min(nodes_, nodes_at_once);
        nodes_ -= opened;
        for (Hit& hit : hits) {
            hit.nodes_visited += opened;
        }
        push(child);
    }

    __device__ void push(const Child& child) {
        const auto [lines, depth] = child.footprint;
        const bool is_node = lines != 0 && child.is_node;
        const bool is_primitive = lines != 0 && !child.is_node;
        const unsigned node_lanes = lanes_with(is_node);
        const unsigned primitive_lanes = lanes_with(is_primitive);
        const int node_place = nodes_ + rank_by_depth(node_lanes, depth);
        const int primitive_place = primitives_ + rank_in_mask(primitive_lanes);
        __syncwarp();
        if (is_node) lists_.nodes[node_place] = {child.index, depth};
        if (is_primitive) {
            lists_.primitives[primitive_place] = {child.index, depth};
            lists_.lines[primitive_place] = lines;
        }
        __syncwarp();
        nodes_ += __popc(node_lanes);
        primitives_ += __popc(primitive_lanes);
        tiny_nodes_ += __popc(
            lanes_with(is_node && child.size < tiny_node_pixels * camera_.pixel_size * depth));
    }

    // Each primitive has a mask of the columns and rows that it covers. Transposing this bit matrix
    // gives each column and row a mask of primitives. A pixel tests those that are in both its
    // column's mask and its row's.
    __device__ void test_primitives() {
        const bool has_one = lane_id() < primitives_;
        primitives_ = max(primitives_ - warp_lanes, 0);
        const int own = primitives_ + lane_id();
        __syncwarp();
        if (has_one) lists_.batch[lane_id()] = bvh_.primitives[lists_.primitives[own].index];
        __syncwarp();
        const unsigned on_line = transposed(has_one ? lists_.lines[own] : 0);

        float deepest = 0;
#pragma unroll
        for (int which = 0; which < pixels_per_lane; ++which) {
            const ivec2 pixel = own_pixel(which);
            const unsigned on_pixel = __shfl_sync(full_warp_mask, on_line, pixel.x) &
                                      __shfl_sync(full_warp_mask, on_line, tile_side + pixel.y);
            if (!has_directions_) directions_[which] = camera_.ray_at(corner_ + pixel).direction;
            deepest = max(deepest, test_ray(directions_[which], on_pixel, hits[which]));
        }
        has_directions_ = true;
        limit_ = warp_max(deepest);
    }

    // Tests a ray against the primitives of the batch that `bits` selects. Returns the depth of its
    // closest hit.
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
    int nodes_ = 1;  // how many are waiting in the lists
    int primitives_ = 0;
    int tiny_nodes_ = 0;
    float limit_ = infinity;  // every ray has a hit at this depth or nearer
    vec3 directions_[pixels_per_lane]{};
    bool has_directions_ = false;  // a tile that sees nothing never needs them
};

__global__ void __launch_bounds__(block, min_blocks_per_multiprocessor)
    beam_kernel(WideBvh bvh, BeamCamera camera, int top, DeviceSpan<Hit> hits) {
    __shared__ Lists lists[warps_in_block];
    const int warp = threadIdx.x / warp_lanes;
    const ivec2 corner =
        ivec2(0, top) + tile_side * ivec2(blockIdx.x * warps_in_block + warp, blockIdx.y);

    TileWalk walk(bvh, camera, corner, lists[warp]);
    const bool is_done = walk.run();
#pragma unroll
    for (int which = 0; which < pixels_per_lane; ++which) {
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
