// Barriers, warp votes and shuffles, all built on two primitives: waiting for the block, and
// waiting for lanes of the warp.
#pragma once

#include <cstdint>

#include "common/device/emulated/launch.h"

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

// Waits for all lanes in `mask` that have not returned. Each passes a value, and asks for that of
// the lane `source`.
__device__ WarpReply meet_warp(unsigned mask, std::uint64_t value, int source = 0);

// The same for __syncwarp. Unlike votes and shuffles, this orders memory accesses.
__device__ void synchronize_warp(unsigned mask);

// What a shuffle gets from a lane that takes no part: garbage that shows in a sum, a minimum or a
// maximum, as an integer or a float.
__device__ std::uint64_t value_of_absent_lane(int lane);

__device__ inline unsigned thread_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline int lane() {
    return static_cast<int>(thread_in_block() % warpSize);
}

// Returns the `value` of the lane `source`.
template <class T>
    requires std::is_arithmetic_v<T>
__device__ T shuffle(unsigned mask, T value, int source) {
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T));
    const WarpReply reply = meet_warp(mask, bits, source);
    bits =
        (reply.present >> source & 1) != 0 ? reply.value_of_source : value_of_absent_lane(source);
    __builtin_memcpy(&value, &bits, sizeof(T));
    return value;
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

// Lanes take turns here, so each is alone. A GPU is allowed to answer the same.
__device__ inline unsigned __activemask() {
    return 1U << rb::emulated::lane();
}

__device__ inline unsigned __ballot_sync(unsigned mask, int vote) {
    return rb::emulated::meet_warp(mask, vote != 0 ? 1 : 0).yes;
}

__device__ inline int __any_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, vote) != 0 ? 1 : 0;
}

__device__ inline int __all_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, vote == 0 ? 1 : 0) == 0 ? 1 : 0;
}

// Shuffles work within groups of `width` lanes.
template <class T>
__device__ T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
    const int group_start = rb::emulated::lane() & ~(width - 1);
    return rb::emulated::shuffle(mask, value, group_start + (source & (width - 1)));
}

template <class T>
__device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int step = static_cast<int>(delta);
    return rb::emulated::shuffle(mask, value, lane % width >= step ? lane - step : lane);
}

template <class T>
__device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int step = static_cast<int>(delta);
    return rb::emulated::shuffle(mask, value, lane % width + step < width ? lane + step : lane);
}

template <class T>
__device__ T __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int partner = lane ^ lane_mask;
    return rb::emulated::shuffle(mask, value, partner / width <= lane / width ? partner : lane);
}
