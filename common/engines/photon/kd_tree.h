// A balanced kd-tree of photons. The tree is implicit: it has no pointers, and the order of the
// array gives its structure.
#pragma once

#include "common/math/vector.h"

namespace rb {

// A tree is a run (a contiguous range) of nodes. Its root is the node in the middle, and its
// subtrees are the runs on either side.
struct KdRun {
    int first;
    int end;

    __host__ __device__ bool is_empty() const { return first == end; }
    __host__ __device__ int root() const { return first + (end - first) / 2; }
    __host__ __device__ KdRun below() const { return {first, root()}; }
    __host__ __device__ KdRun above() const { return {root() + 1, end}; }
};

// Along the node's split axis, no node in the run below it has a greater coordinate, and no node in
// the run above it has a smaller one.
struct alignas(16) KdNode {
    vec3 position;  // of its photon
    int axis;       // the split axis: 0, 1 or 2
};

// No path from the root to a leaf has more nodes than this.
constexpr int max_kd_depth = 32;

// The axis along which a run is widest, estimated from a few of its nodes.
template <class PositionOf>
__host__ __device__ int widest_axis(KdRun run, PositionOf position_of) {
    constexpr int samples = 16;
    vec3 low(infinity);
    vec3 high(-infinity);
    for (int i = run.first; i < run.end; i += divide_up(run.end - run.first, samples)) {
        low = min(low, position_of(i));
        high = max(high, position_of(i));
    }
    const vec3 size = high - low;
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

}  // namespace rb
