// Small operations that all 32 lanes of a warp do together.
#pragma once

#include <cuda_runtime.h>

namespace rb {

constexpr int warp_lanes = 32;  // warpSize, but known to the compiler
constexpr unsigned full_warp_mask = 0xFFFFFFFF;

__device__ inline int lane_id() {
    return static_cast<int>((threadIdx.y * blockDim.x + threadIdx.x) % warp_lanes);
}

__device__ inline unsigned lanes_with(bool vote) {
    return __ballot_sync(full_warp_mask, vote ? 1 : 0);
}

// How many of these lanes come before this one: its index, if each of them appends one item to a
// list.
__device__ inline int rank_in_mask(unsigned lanes) {
    return __popc(lanes & ((1U << lane_id()) - 1));
}

__device__ inline float warp_max(float value) {
    for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
        value = max(value, __shfl_xor_sync(full_warp_mask, value, distance));
    }
    return value;
}

// Transposes a 32x32 bit matrix. Each lane passes a row and gets a column back: bit j of lane i was
// bit i of lane j. Each step swaps the two corner blocks of ever smaller squares.
__device__ inline unsigned transposed(unsigned word) {
#pragma unroll
    for (int side = warp_lanes / 2; side > 0; side /= 2) {
        const unsigned lower = full_warp_mask / ((1U << side) + 1);  // 0x0000FFFF, ... 0x55555555
        const unsigned other = __shfl_xor_sync(full_warp_mask, word, side);
        word = (lane_id() & side) == 0 ? (word & lower) | (other << side & ~lower)
                                       : (word & ~lower) | (other >> side & lower);
    }
    return word;
}

}  // namespace rb
