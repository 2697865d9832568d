// Builds the kd-tree of photons.
//
// On the GPU, one sort builds a whole level of the tree. The high bits of a photon's key are the
// start of its run (its subtree), and the low bits are its coordinate along that run's split axis.
// So each photon stays within its run, and the median ends up in the middle.
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include "common/device/thrust_pointer.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

constexpr int block = 256;

struct Build {
    DeviceSpan<const Photon> photons;
    DeviceSpan<int> order;  // the index of the photon that is currently at each place
    DeviceSpan<KdNode> nodes;

    __device__ vec3 position_at(int place) const { return photons[order[place]].position; }

    // The run at this level that contains a place. It is empty if the place is the root of a run at
    // a higher level.
    __device__ KdRun run_around(int place, int level) const {
        KdRun run{0, nodes.size()};
        for (int i = 0; i < level; ++i) {
            if (place == run.root()) return {place, place};
            run = place < run.root() ? run.below() : run.above();
        }
        return run;
    }
};

// Maps a float to an unsigned integer, so that the order of any two values is kept.
__device__ unsigned sortable_bits(float number) {
    const unsigned bits = __float_as_uint(number);
    return bits >> 31 == 0 ? bits | 1U << 31 : ~bits;
}

__global__ void axes_kernel(Build build, int level) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= build.nodes.size()) return;

    const KdRun run = build.run_around(i, level);
    if (run.is_empty() || i != run.root()) return;
    build.nodes[i].axis = widest_axis(run, [&](int place) { return build.position_at(place); });
}

__global__ void keys_kernel(Build build, int level, DeviceSpan<std::uint64_t> keys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= keys.size()) return;

    const KdRun run = build.run_around(i, level);
    const float coordinate = build.position_at(i)[build.nodes[run.root()].axis];
    keys[i] = static_cast<std::uint64_t>(run.first) << 32 | sortable_bits(coordinate);
}

__global__ void finish_kernel(Build build, DeviceSpan<Photon> sorted) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= sorted.size()) return;

    sorted[i] = build.photons[build.order[i]];
    build.nodes[i].position = sorted[i].position;
}

}  // namespace

void build_tree(Processor processor, DeviceSpan<const Photon> photons,
                DeviceSpan<std::uint64_t> keys, DeviceSpan<int> order, DeviceSpan<Photon> sorted,
                DeviceSpan<KdNode> tree) {
    if (processor == Processor::cpu) return reference::build_tree(photons, sorted, tree);
    const int count = photons.size();
    if (count == 0) return;

    const Build build{photons, order, tree};
    const int blocks = divide_up(count, block);
    thrust::sequence(thrust_begin(order), thrust_end(order));
    for (int level = 0; count >> level > 0; ++level) {
        axes_kernel<<<blocks, block>>>(build, level);
        keys_kernel<<<blocks, block>>>(build, level, keys);
        thrust::stable_sort_by_key(thrust_begin(keys), thrust_end(keys), thrust_begin(order));
    }
    finish_kernel<<<blocks, block>>>(build, sorted);
}

}  // namespace rb::photon
