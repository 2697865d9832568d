// Replaces NVIDIA's header of this name: the grid, the block, and groups of a warp's lanes.
#pragma once

#include <bit>

#include <cuda_runtime.h>

namespace cooperative_groups {

// Any group within a block. It is some lanes of one warp, or else a run of whole warps.
class thread_group {
public:
    __device__ unsigned size() const { return lanes_ != 0 ? std::popcount(lanes_) : threads_; }
    __device__ unsigned num_threads() const { return size(); }
    __device__ unsigned thread_rank() const {
        if (lanes_ == 0) return rb::emulated::thread_in_block() % threads_;
        return std::popcount(lanes_ & ((1U << rb::emulated::lane()) - 1));
    }

    // A tile of several warps uses the block's barrier, so all tiles must call this together.
    __device__ void sync(int line = __builtin_LINE()) const {
        if (lanes_ == 0) return __syncthreads(line);
        __syncwarp(lanes_);
    }

    // The rest is not NVIDIA's.
    __device__ thread_group(unsigned lanes, unsigned threads) : lanes_(lanes), threads_(threads) {}
    __device__ unsigned lanes() const { return lanes_; }

    // The lane of the group's thread with this rank.
    __device__ int lane_of(unsigned rank) const {
        unsigned rest = lanes_;
        for (rank %= size(); rank > 0; --rank) {
            rest &= rest - 1;
        }
        return std::countr_zero(rest);
    }

private:
    unsigned lanes_;  // a mask, or 0 for whole warps
    unsigned threads_;
};

// Lanes of one warp. They are numbered by their rank in the group.
class coalesced_group : public thread_group {
public:
    __device__ explicit coalesced_group(const thread_group& group, unsigned rank = 0,
                                        unsigned siblings = 1)
        : thread_group(group), rank_(rank), siblings_(siblings) {}

    __device__ unsigned meta_group_rank() const { return rank_; }
    __device__ unsigned meta_group_size() const { return siblings_; }

    __device__ auto shfl(auto value, unsigned source) const {
        return rb::emulated::shuffle(lanes(), value, lane_of(source));
    }
    __device__ auto shfl_up(auto value, unsigned by) const {
        return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0));
    }
    __device__ auto shfl_down(auto value, unsigned by) const {
        return shfl(value, thread_rank() + (thread_rank() + by < size() ? by : 0));
    }

    __device__ int any(int vote) const { return __any_sync(lanes(), vote); }
    __device__ int all(int vote) const { return __all_sync(lanes(), vote); }
    __device__ unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes(), vote)); }
    __device__ unsigned match_any(auto value) const {
        return by_rank(__match_any_sync(lanes(), value));
    }
    __device__ unsigned match_all(auto value, int& all_match) const {
        return by_rank(__match_all_sync(lanes(), value, &all_match));
    }

private:
    __device__ unsigned by_rank(unsigned by_lane) const {
        unsigned bits = 0;
        for (unsigned rest = lanes(), rank = 0; rest != 0; rest &= rest - 1, ++rank) {
            bits |= (by_lane >> std::countr_zero(rest) & 1) << rank;
        }
        return bits;
    }

    unsigned rank_;
    unsigned siblings_;
};

struct thread_block : thread_group {
    __device__ thread_block() : thread_group(0, size()) {}

    __device__ static void sync(int line = __builtin_LINE()) { __syncthreads(line); }
    __device__ static unsigned thread_rank() { return rb::emulated::thread_in_block(); }
    __device__ static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    __device__ static unsigned num_threads() { return size(); }
    __device__ static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    __device__ static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    __device__ static dim3 dim_threads() { return blockDim; }
    __device__ static dim3 group_dim() { return blockDim; }
};

struct grid_group {
    using Count = unsigned long long;

    __device__ static void sync(int line = __builtin_LINE()) { rb::emulated::meet_grid(line); }
    __device__ static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
    __device__ static Count block_rank() {
        return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __device__ static Count size() { return num_blocks() * thread_block::size(); }
    __device__ static Count num_threads() { return size(); }
    __device__ static Count thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    __device__ static dim3 block_index() { return thread_block::group_index(); }
    __device__ static dim3 dim_blocks() { return gridDim; }
    __device__ static dim3 group_dim() { return gridDim; }
};

// A GPU needs this memory for tiles of several warps.
template <unsigned max_block_size = 1024>
struct block_tile_memory {};

// clang-format off
__device__ inline grid_group this_grid()                                    { return {}; }
__device__ inline thread_block this_thread_block()                          { return {}; }
template <unsigned size>
__device__ thread_block this_thread_block(block_tile_memory<size>& /*room*/) { return {}; }

__device__ void sync(const auto& group, int line = __builtin_LINE())        { group.sync(line); }
__device__ void synchronize(const auto& group, int line = __builtin_LINE()) { group.sync(line); }
__device__ auto thread_rank(const auto& group)                              { return group.thread_rank(); }
__device__ auto group_size(const auto& group)                               { return group.size(); }
// clang-format on

__device__ inline coalesced_group coalesced_threads(int line = __builtin_LINE()) {
    return coalesced_group({__activemask(line), 0});
}

// Splits a group into tiles of `size` threads, and returns the caller's.
__device__ inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    const unsigned rank = parent.thread_rank() / size;
    const unsigned siblings = (parent.size() + size - 1) / size;
    if (size > 32) return coalesced_group({0, size}, rank, siblings);

    const thread_group warp(parent.lanes() != 0 ? parent.lanes() : ~0U, 0);
    const unsigned first = warp.thread_rank() / size * size;
    const unsigned end = first + size < warp.size() ? first + size : warp.size();
    const unsigned span = ~0U << warp.lane_of(first) & ~0U >> (31 - warp.lane_of(end - 1));
    return coalesced_group({warp.lanes() & span, 0}, rank, siblings);
}

template <unsigned threads, class Parent = void>
struct thread_block_tile : coalesced_group {
    static_assert(threads <= 1024 && std::has_single_bit(threads));

    __device__ explicit thread_block_tile(const coalesced_group& group) : coalesced_group(group) {}

    template <class Other>
    __device__ thread_block_tile(const thread_block_tile<threads, Other>& other)
        : coalesced_group(other) {}

    static constexpr unsigned size() { return threads; }
    static constexpr unsigned num_threads() { return threads; }

    __device__ auto shfl_xor(auto value, unsigned bits) const {
        return shfl(value, thread_rank() ^ bits);
    }
};

template <unsigned threads, class Parent>
__device__ thread_block_tile<threads, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<threads, Parent>(tiled_partition(parent, threads));
}

__device__ inline thread_block_tile<1> this_thread() {
    return tiled_partition<1>(this_thread_block());
}

// The lanes of `parent` that have the caller's label.
__device__ coalesced_group labeled_partition(const coalesced_group& parent, auto label) {
    return coalesced_group({__match_any_sync(parent.lanes(), label), 0});
}

__device__ inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
    const unsigned lanes = __ballot_sync(parent.lanes(), side ? 1 : 0);
    const unsigned others = __ballot_sync(parent.lanes(), side ? 0 : 1);
    return coalesced_group({side ? lanes : others, 0}, side ? 1 : 0, 2);
}

}  // namespace cooperative_groups
