// A bottom-up BVH builder on the device: Meister and Bittner's PLOC (parallel locally-ordered
// clustering, 2018).
//
// Primitives are sorted by Morton code, so that neighbours in space are mostly neighbours in the
// array. Each cluster then searches a few places to its left and right for the partner with which
// it would make the smallest box. Two clusters that choose each other merge.
//
// Here each block does this in shared memory, until a quarter of its clusters are left. So the host
// knows the size of every launch in advance and never waits, and a million primitives take seven
// launches.
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include "common/device/thrust_pointer.h"
#include "common/device/warp.cuh"
#include "common/engines/ray/bvh_buffers.h"

namespace rb {
namespace {

constexpr int block = 512;
constexpr int survivors_per_block = block / 4;
constexpr int search_radius = 16;

// The root of a tree that is not yet part of a larger one.
struct alignas(16) Cluster {
    vec3 low;
    int first;
    vec3 high;
    int height;  // 1 for a leaf

    __device__ Box box() const { return {low, high}; }
    __device__ BvhNode node() const { return {low, first, high, height == 1 ? 1 : BvhNode::inner}; }
};

struct Shapes {
    DeviceSpan<const Triangle> triangles;
    DeviceSpan<const Sphere> spheres;
};

struct CenterOf {
    Shapes shapes;

    __device__ Box operator()(int number) const {
        const vec3 center = bounds_of(primitive_of(shapes, number)).center();
        return {center, center};
    }
};

struct Join {
    __host__ __device__ Box operator()(const Box& a, const Box& b) const { return joined(a, b); }
};

// The Morton code (the position on the Z-order curve): the bits of the three coordinates,
// interleaved.
__device__ std::uint64_t morton_code(vec3 point, const Box& bounds) {
    constexpr int bits = 21;
    const float side = max(largest_magnitude(bounds.size()), std::numeric_limits<float>::min());
    const glm::uvec3 cell((point - bounds.low) / side * float{(1 << bits) - 1});
    std::uint64_t code = 0;
    for (int bit = bits - 1; bit >= 0; --bit) {
        code =
            code << 3 | (cell.x >> bit & 1) << 2 | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1);
    }
    return code;
}

__global__ void codes_kernel(Shapes shapes, Box centers, DeviceSpan<std::uint64_t> codes,
                             DeviceSpan<int> numbers) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= codes.size()) return;
    codes[i] = morton_code(CenterOf{shapes}(i).low, centers);
    numbers[i] = i;
}

__global__ void leaves_kernel(Shapes shapes, DeviceSpan<const int> numbers,
                              DeviceSpan<BvhPrimitive> primitives, DeviceSpan<Cluster> clusters) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= numbers.size()) return;
    const BvhPrimitive primitive = primitive_of(shapes, numbers[i]);
    primitives[i] = primitive;
    const Box box = padded(bounds_of(primitive));
    clusters[i] = {box.low, i, box.high, 1};
}

// The nearest neighbour, measured by the surface area of the merged box. In a tie, places 2n and 2n
// + 1 prefer each other, so that identical primitives do not form a long chain.
__device__ int best_partner(const Cluster* clusters, int count, int own) {
    const Box box = clusters[own].box();
    int best = own;
    float min_area = infinity;
    for (int other = max(own - search_radius, 0); other < min(own + search_radius + 1, count);
         ++other) {
        const float area = joined(box, clusters[other].box()).area();
        if (other != own && (area < min_area || (area == min_area && other == (own ^ 1)))) {
            min_area = area;
            best = other;
        }
    }
    return best;
}

// An exclusive prefix sum over the block: how many of the threads before this one vote true.
__device__ int votes_before(bool vote) {
    __shared__ int in_warp[block / warp_lanes];
    const unsigned warp = threadIdx.x / warp_lanes;
    const unsigned lanes = lanes_with(vote);
    if (lane_id() == 0) in_warp[warp] = __popc(lanes);
    __syncthreads();
    int before = rank_in_mask(lanes);
    for (unsigned other = 0; other < warp; ++other) {
        before += in_warp[other];
    }
    return before;
}

// The levels that `count` clusters add if they merge evenly in pairs: log2(count), rounded up.
__device__ int levels_to_join(unsigned count) {
    return 32 - __clz(count - 1);
}

// The arguments of one launch. Each merge stores its two children as nodes, starting at
// `first_node`.
struct Pass {
    DeviceSpan<const Cluster> from;
    DeviceSpan<Cluster> to;
    DeviceSpan<BvhNode> nodes;
    int first_node;
    int survivors;  // how many clusters each block leaves
    int depth_limit;
};

__global__ void __launch_bounds__(block) merge_kernel(Pass pass) {
    __shared__ Cluster clusters[block];
    __shared__ int partners[block];
    const int own = threadIdx.x;
    const int first = blockIdx.x * block;
    int count = min(block, pass.from.size() - first);
    int free_node = pass.first_node + 2 * (first - blockIdx.x * pass.survivors);
    Cluster cluster{};
    if (own < count) clusters[own] = pass.from[first + own];

    while (count > pass.survivors) {
        __syncthreads();
        if (own < count) cluster = clusters[own];
        // Near the depth limit, adjacent clusters merge in pairs, whatever their boxes are.
        const int min_depth = cluster.height + levels_to_join(count) + levels_to_join(gridDim.x);
        const bool must_halve = __syncthreads_or(min_depth >= pass.depth_limit) != 0;
        int partner = own;
        if (own < count) partner = must_halve ? own ^ 1 : best_partner(clusters, count, own);
        partners[own] = partner;
        __syncthreads();

        // The later cluster of each pair leaves the array, until only pass.survivors remain.
        const bool is_later = partner < own && partners[partner] == own;
        const int max_merges = count - pass.survivors;
        const int merges_before = min(votes_before(is_later), max_merges);
        const bool merges = is_later && merges_before < max_merges;
        const int all_merges = __syncthreads_count(merges);
        if (merges) {
            const int node = free_node + 2 * merges_before;
            const Cluster other = clusters[partner];
            pass.nodes[node] = other.node();
            pass.nodes[node + 1] = cluster.node();
            clusters[partner] = {min(other.low, cluster.low), node, max(other.high, cluster.high),
                                 max(other.height, cluster.height) + 1};
        }
        __syncthreads();
        const bool stays = own < count && !merges;
        if (stays) cluster = clusters[own];
        __syncthreads();
        if (stays) clusters[own - merges_before] = cluster;
        count -= all_merges;
        free_node += 2 * all_merges;
    }
    __syncthreads();
    if (own < count) pass.to[blockIdx.x * pass.survivors + own] = clusters[own];
}

__global__ void root_kernel(DeviceSpan<const Cluster> last, DeviceSpan<BvhNode> nodes) {
    nodes[0] = last[0].node();
}

DeviceBuffer<int> in_morton_order(Shapes shapes, int count) {
    const thrust::counting_iterator<int> all(0);
    const Box centers =
        thrust::transform_reduce(thrust::device, all, all + count, CenterOf{shapes}, Box{}, Join{});
    DeviceBuffer<std::uint64_t> codes(count);
    DeviceBuffer<int> numbers(count);
    codes_kernel<<<divide_up(count, block), block>>>(shapes, centers, codes, numbers);
    thrust::stable_sort_by_key(thrust_begin<std::uint64_t>(codes), thrust_end<std::uint64_t>(codes),
                               thrust_begin<int>(numbers));
    return numbers;
}

}  // namespace

BvhBuffers cluster_bvh(DeviceSpan<const Triangle> triangles, DeviceSpan<const Sphere> spheres,
                       int depth_limit) {
    const Shapes shapes{triangles, spheres};
    const int count = triangles.size() + spheres.size();
    if (count == 0) return {DeviceBuffer(std::vector{empty_leaf()}), DeviceBuffer<BvhPrimitive>(0)};

    BvhBuffers tree{DeviceBuffer<BvhNode>(2 * count - 1), DeviceBuffer<BvhPrimitive>(count)};
    DeviceBuffer<Cluster> clusters(count + divide_up(count, block) * survivors_per_block);
    DeviceSpan<Cluster> from = clusters.part(0, count);
    DeviceSpan<Cluster> to = clusters.part(count, clusters.size());
    const DeviceBuffer<int> numbers = in_morton_order(shapes, count);
    leaves_kernel<<<divide_up(count, block), block>>>(shapes, numbers, tree.primitives, from);

    while (from.size() > 1) {
        const int blocks = divide_up(from.size(), block);
        const int survivors = blocks == 1 ? 1 : survivors_per_block;
        const int first_node = 1 + 2 * (count - from.size());
        to = to.part(0,
                     (blocks - 1) * survivors + min(survivors, from.size() - (blocks - 1) * block));
        merge_kernel<<<blocks, block>>>(
            Pass{from, to, tree.nodes, first_node, survivors, depth_limit});
        std::swap(from, to);
    }
    root_kernel<<<1, 1>>>(from, tree.nodes);
    finish_kernels();
    return tree;
}

}  // namespace rb
