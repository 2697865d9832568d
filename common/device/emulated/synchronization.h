// Barriers, and the primitives that they and warp.h are built on: waiting for the grid, for the
// block, or for lanes of the warp.
#pragma once

#include <cstdint>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

struct BarrierVotes {
    int threads;
    int yes;
};

struct WarpReply {
    unsigned present = 0;  // the lanes that took part
    unsigned yes = 0;      // those whose value is not 0
    std::uint64_t value_of_source = 0;
};

// Waits for all threads of the block that have not returned. All must call from one line.
__device__ BarrierVotes meet_block(bool vote, int line);

// The same for all blocks of a cooperative launch.
__device__ void meet_grid(int line);

// Waits for all lanes in `mask` that have not returned. Each passes a value, and asks for that of
// the lane `source`.
constexpr int only_votes = -1;
__device__ WarpReply meet_warp(unsigned mask, std::uint64_t value, int source = only_votes);

// The same for __syncwarp. Unlike votes and shuffles, this orders memory accesses.
__device__ void synchronize_warp(unsigned mask);

// Waits for the lanes of the warp that come to this line too, and returns them.
__device__ unsigned converged_lanes(int line);

// What a shuffle gets from a lane that takes no part: garbage that shows in a sum, a minimum or a
// maximum, as an integer or a float. In a whole program it is 0.
__device__ std::uint64_t value_of_absent_lane(int lane);

__device__ void let_others_run();
__device__ long long nanoseconds();
[[noreturn]] __device__ void trap();

__device__ inline unsigned thread_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline int lane() {
    return static_cast<int>(thread_in_block() % warpSize);
}

}  // namespace rb::emulated

__device__ inline void __syncthreads(int line = __builtin_LINE()) {
    rb::emulated::meet_block(false, line);
}

__device__ inline int __syncthreads_count(int vote, int line = __builtin_LINE()) {
    return rb::emulated::meet_block(vote != 0, line).yes;
}

__device__ inline int __syncthreads_or(int vote, int line = __builtin_LINE()) {
    return __syncthreads_count(vote, line) > 0 ? 1 : 0;
}

__device__ inline int __syncthreads_and(int vote, int line = __builtin_LINE()) {
    const auto [threads, yes] = rb::emulated::meet_block(vote != 0, line);
    return yes == threads ? 1 : 0;
}

__device__ inline void __syncwarp(unsigned mask = ~0U) {
    rb::emulated::synchronize_warp(mask);
}

__device__ inline void __nanosleep(unsigned /*nanoseconds*/) {
    rb::emulated::let_others_run();
}

// The device's clock runs at 1 GHz.
__device__ inline long long clock64() {
    return rb::emulated::nanoseconds();
}

[[noreturn]] __device__ inline void __trap() {
    rb::emulated::trap();
}
