// A subset of NVIDIA's header of this name: the groups that are a whole block or a part of a warp.
#pragma once

#include <bit>

#include "common/device/emulated/synchronization.h"

namespace cooperative_groups {

struct thread_block {
    __device__ static void sync(int line = __builtin_LINE()) { __syncthreads(line); }
    __device__ static unsigned thread_rank() { return rb::emulated::thread_in_block(); }
    __device__ static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    __device__ static unsigned num_threads() { return size(); }
};

__device__ inline thread_block this_thread_block() {
    return {};
}

__device__ inline void sync(const thread_block& /*block*/, int line = __builtin_LINE()) {
    __syncthreads(line);
}

template <unsigned lanes>
struct thread_block_tile {
    static_assert(lanes <= 32 && std::has_single_bit(lanes));

    static constexpr unsigned size() { return lanes; }
    static constexpr unsigned num_threads() { return lanes; }
    __device__ static unsigned thread_rank() { return thread_block::thread_rank() % lanes; }
    __device__ static unsigned meta_group_rank() { return thread_block::thread_rank() / lanes; }
    __device__ static unsigned meta_group_size() {
        return (thread_block::size() + lanes - 1) / lanes;
    }

    __device__ static void sync() { __syncwarp(mask()); }
    __device__ static auto shfl(auto value, int source) {
        return __shfl_sync(mask(), value, source, lanes);
    }
    __device__ static auto shfl_up(auto value, unsigned by) {
        return __shfl_up_sync(mask(), value, by, lanes);
    }
    __device__ static auto shfl_down(auto value, unsigned by) {
        return __shfl_down_sync(mask(), value, by, lanes);
    }
    __device__ static auto shfl_xor(auto value, int bits) {
        return __shfl_xor_sync(mask(), value, bits, lanes);
    }

private:
    __device__ static unsigned mask() {
        return ~0U >> (warpSize - lanes) << (rb::emulated::lane() - thread_rank());
    }
};

template <unsigned lanes>
__device__ thread_block_tile<lanes> tiled_partition(const thread_block& /*block*/) {
    return {};
}

}  // namespace cooperative_groups
