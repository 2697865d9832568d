// Replaces NVIDIA's header of this name. A complex number is a vector: x is its real part, and y its
// imaginary part.
#pragma once

#include "common/device/emulated/arithmetic/standard_math.h"
#include "common/device/emulated/vector_types.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// The names for floats end in f. Division scales its arguments first, so that no square overflows.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define RENDERBOOK_COMPLEX(Complex, T, f)                                               \
    __host__ __device__ inline Complex make_##Complex(T real, T imaginary) {            \
        return {real, imaginary};                                                       \
    }                                                                                   \
    __host__ __device__ inline T cuCreal##f(Complex a) {                                \
        return a.x;                                                                     \
    }                                                                                   \
    __host__ __device__ inline T cuCimag##f(Complex a) {                                \
        return a.y;                                                                     \
    }                                                                                   \
    __host__ __device__ inline T cuCabs##f(Complex a) {                                 \
        return hypot(a.x, a.y);                                                         \
    }                                                                                   \
    __host__ __device__ inline Complex cuConj##f(Complex a) {                           \
        return {a.x, -a.y};                                                             \
    }                                                                                   \
    __host__ __device__ inline Complex cuCadd##f(Complex a, Complex b) {                \
        return {a.x + b.x, a.y + b.y};                                                  \
    }                                                                                   \
    __host__ __device__ inline Complex cuCsub##f(Complex a, Complex b) {                \
        return {a.x - b.x, a.y - b.y};                                                  \
    }                                                                                   \
    __host__ __device__ inline Complex cuCmul##f(Complex a, Complex b) {                \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                          \
    }                                                                                   \
    __host__ __device__ inline Complex cuCfma##f(Complex a, Complex b, Complex c) {     \
        return cuCadd##f(cuCmul##f(a, b), c);                                           \
    }                                                                                   \
    __host__ __device__ inline Complex cuCdiv##f(Complex a, Complex b) {                \
        const T size = fmax(fabs(b.x), fabs(b.y));                                      \
        const Complex scaled = {b.x / size, b.y / size};                                \
        const Complex product = cuCmul##f({a.x / size, a.y / size}, cuConj##f(scaled)); \
        const T square = scaled.x * scaled.x + scaled.y * scaled.y;                     \
        return {product.x / square, product.y / square};                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

RENDERBOOK_COMPLEX(cuFloatComplex, float, f)
RENDERBOOK_COMPLEX(cuDoubleComplex, double, )

#undef RENDERBOOK_COMPLEX

__host__ __device__ inline cuComplex make_cuComplex(float real, float imaginary) {
    return {real, imaginary};
}

__host__ __device__ inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
    return {a.x, a.y};
}

__host__ __device__ inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y)};
}
