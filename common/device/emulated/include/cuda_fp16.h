// Replaces NVIDIA's header of this name: half-precision numbers, with their atomics and shuffles.
#pragma once

#include <bit>

#include <cuda_runtime.h>

#include "common/device/emulated/arithmetic/half.h"
#include "common/device/emulated/arithmetic/half_arithmetic.h"

namespace rb::emulated {

// Atomics work on integers, so this updates the number through its Bits.
template <class Bits, class T>
__device__ T atomic_add_to_bits(T* address, T value) {
    const Bits old = atomic_update(reinterpret_cast<Bits*>(address), [value](Bits bits) {
        return std::bit_cast<Bits>(std::bit_cast<T>(bits) + value);
    });
    return std::bit_cast<T>(old);
}

}  // namespace rb::emulated

__device__ inline __half atomicAdd(__half* address, __half value) {
    return rb::emulated::atomic_add_to_bits<unsigned short>(address, value);
}

__device__ inline __half2 atomicAdd(__half2* address, __half2 value) {
    return rb::emulated::atomic_add_to_bits<unsigned>(address, value);
}

#define RENDERBOOK_HALF_SHUFFLE(name, Lane)                                                       \
    __device__ inline __half2 name(unsigned mask, __half2 value, Lane lane,                       \
                                   int width = warpSize) {                                        \
        return std::bit_cast<__half2>(name(mask, std::bit_cast<unsigned>(value), lane, width));   \
    }                                                                                             \
    __device__ inline __half name(unsigned mask, __half value, Lane lane, int width = warpSize) { \
        return name(mask, __half2half2(value), lane, width).x;                                    \
    }

RENDERBOOK_HALF_SHUFFLE(__shfl_sync, int)
RENDERBOOK_HALF_SHUFFLE(__shfl_up_sync, unsigned)
RENDERBOOK_HALF_SHUFFLE(__shfl_down_sync, unsigned)
RENDERBOOK_HALF_SHUFFLE(__shfl_xor_sync, int)

#undef RENDERBOOK_HALF_SHUFFLE
