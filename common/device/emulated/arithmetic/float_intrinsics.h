// The floating-point operations that are one instruction, or a few, on a GPU.
#pragma once

#include "common/device/emulated/arithmetic/rounding.h"

// clang-format off
RENDERBOOK_IN_EVERY_MODE(__device__ float __fadd,  (float x, float y),          rounded(mode, Operation::add, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ float __fsub,  (float x, float y),          rounded(mode, Operation::add, x, -y))
RENDERBOOK_IN_EVERY_MODE(__device__ float __fmul,  (float x, float y),          rounded(mode, Operation::multiply, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ float __fdiv,  (float x, float y),          rounded(mode, Operation::divide, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ float __frcp,  (float x),                   rounded(mode, Operation::divide, 1.0F, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float __fsqrt, (float x),                   rounded(mode, Operation::square_root, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float __fmaf,  (float x, float y, float z), rounded(mode, Operation::multiply_add, x, y, z))

RENDERBOOK_IN_EVERY_MODE(__device__ double __dadd,  (double x, double y),           rounded(mode, Operation::add, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ double __dsub,  (double x, double y),           rounded(mode, Operation::add, x, -y))
RENDERBOOK_IN_EVERY_MODE(__device__ double __dmul,  (double x, double y),           rounded(mode, Operation::multiply, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ double __ddiv,  (double x, double y),           rounded(mode, Operation::divide, x, y))
RENDERBOOK_IN_EVERY_MODE(__device__ double __drcp,  (double x),                     rounded(mode, Operation::divide, 1.0, x))
RENDERBOOK_IN_EVERY_MODE(__device__ double __dsqrt, (double x),                     rounded(mode, Operation::square_root, x))
RENDERBOOK_IN_EVERY_MODE(__device__ double __fma,   (double x, double y, double z), rounded(mode, Operation::multiply_add, x, y, z))

__device__ inline float __frsqrt_rn(float x) { return static_cast<float>(1 / sqrt(double{x})); }
__device__ inline float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }  // NaN gives 0

// On a GPU these are fast, and accurate to about five digits. <math.h> declares these names for its
// own use, so they cannot be for the device only.
__host__ __device__ inline float __expf(float x) noexcept          { return expf(x); }
__host__ __device__ inline float __exp10f(float x) noexcept        { return exp10f(x); }
__host__ __device__ inline float __logf(float x) noexcept          { return logf(x); }
__host__ __device__ inline float __log2f(float x) noexcept         { return log2f(x); }
__host__ __device__ inline float __log10f(float x) noexcept        { return log10f(x); }
__host__ __device__ inline float __powf(float x, float y) noexcept { return exp2f(y * log2f(x)); }
__host__ __device__ inline float __sinf(float x) noexcept          { return sinf(x); }
__host__ __device__ inline float __cosf(float x) noexcept          { return cosf(x); }
__host__ __device__ inline float __tanf(float x) noexcept          { return tanf(x); }
__host__ __device__ inline float __tanhf(float x) noexcept         { return tanhf(x); }
// clang-format on

__host__ __device__ inline void __sincosf(float x, float* sinx, float* cosx) noexcept {
    *sinx = sinf(x);
    *cosx = cosf(x);
}

// A GPU multiplies by 1 / y, and takes that as 0 if it is too small for a normal float.
__device__ inline float __fdividef(float x, float y) {
    return fabsf(y) > 0x1p126F ? x * copysignf(0, y) : x / y;
}
