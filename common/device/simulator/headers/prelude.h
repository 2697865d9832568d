// What Clang reads before a file that it compiles to PTX for the simulator. It is the emulated device's
// headers, with a GPU's own instructions wherever those would differ. It is precompiled.
#pragma once

#define RENDERBOOK_PTX

#include "common/device/front_end/prelude.h"
#include "common/device/simulator/headers/arithmetic.h"
#include "common/device/simulator/headers/atomics.h"
#include "common/device/simulator/headers/synchronization.h"

// Clang calls these, and leaves it to a toolkit to define them.
__device__ inline __cuda_builtin_threadIdx_t::operator uint3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_blockIdx_t::operator uint3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_blockDim_t::operator uint3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_gridDim_t::operator uint3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_threadIdx_t::operator dim3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_blockIdx_t::operator dim3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_blockDim_t::operator dim3() const {
    return {x, y, z};
}
__device__ inline __cuda_builtin_gridDim_t::operator dim3() const {
    return {x, y, z};
}
