// The arithmetic that nvcc declares for every kernel.
#pragma once

#include <bit>
#include <cstdio>
#include <cstring>
#include <type_traits>

// Unlike <cmath> and <cstdlib>, these put every overload in the global namespace, as nvcc does:
// abs(-1.5f) is 1.5, not 1.
#include <math.h>    // NOLINT(modernize-deprecated-headers)
#include <stdlib.h>  // NOLINT(modernize-deprecated-headers)

#include "common/device/emulated/launch.h"

namespace rb::emulated {

// Two integers or two floating-point numbers. nvcc refuses max(0, 1.5f), so we do too.
template <class A, class B>
concept OfOneKind = (std::is_integral_v<A> && std::is_integral_v<B>) ||
                    (std::is_floating_point_v<A> && std::is_floating_point_v<B>);

}  // namespace rb::emulated

// As on a GPU, if one argument is NaN, the result is the other.
template <class A, class B, class Result = std::common_type_t<A, B>>
    requires rb::emulated::OfOneKind<A, B>
__host__ __device__ Result min(A a, B b) {
    if (isnan(b)) [[unlikely]] {
        return a;
    }
    return Result(a) < Result(b) ? Result(a) : Result(b);
}

template <class A, class B, class Result = std::common_type_t<A, B>>
    requires rb::emulated::OfOneKind<A, B>
__host__ __device__ Result max(A a, B b) {
    if (isnan(b)) [[unlikely]] {
        return a;
    }
    return Result(a) > Result(b) ? Result(a) : Result(b);
}

// clang-format off
__host__ __device__ inline float rsqrtf(float x)                     { return 1 / sqrtf(x); }
__device__ inline float __saturatef(float x)                         { return min(max(x, 0.0F), 1.0F); }
__device__ inline float __fdividef(float x, float y)                 { return x / y; }
__device__ inline float __frcp_rn(float x)                           { return 1 / x; }
__device__ inline float __fadd_rn(float x, float y)                  { return x + y; }
__device__ inline float __fmul_rn(float x, float y)                  { return x * y; }
__device__ inline float __fmaf_rn(float x, float y, float z)         { return fmaf(x, y, z); }

// On a GPU these are fast, and accurate to about five digits. <math.h> declares these names for its
// own use.
__host__ __device__ inline float __expf(float x) noexcept            { return expf(x); }
__host__ __device__ inline float __logf(float x) noexcept            { return logf(x); }
__host__ __device__ inline float __log2f(float x) noexcept           { return log2f(x); }
__host__ __device__ inline float __powf(float x, float y) noexcept   { return exp2f(y * log2f(x)); }
__host__ __device__ inline float __sinf(float x) noexcept            { return sinf(x); }
__host__ __device__ inline float __cosf(float x) noexcept            { return cosf(x); }
__host__ __device__ inline float __tanf(float x) noexcept            { return tanf(x); }

__device__ inline int      __float_as_int(float x)                   { return std::bit_cast<int>(x); }
__device__ inline unsigned __float_as_uint(float x)                  { return std::bit_cast<unsigned>(x); }
__device__ inline float    __int_as_float(int x)                     { return std::bit_cast<float>(x); }
__device__ inline float    __uint_as_float(unsigned x)               { return std::bit_cast<float>(x); }

__device__ inline int __float2int_rd(float x)                        { return static_cast<int>(floorf(x)); }
__device__ inline int __float2int_rn(float x)                        { return static_cast<int>(rintf(x)); }
__device__ inline int __float2int_ru(float x)                        { return static_cast<int>(ceilf(x)); }
__device__ inline int __float2int_rz(float x)                        { return static_cast<int>(x); }
__device__ inline unsigned __float2uint_rn(float x)                  { return static_cast<unsigned>(rintf(max(x, 0.0F))); }

__device__ inline int __popc(unsigned x)                             { return std::popcount(x); }
__device__ inline int __popcll(unsigned long long x)                 { return std::popcount(x); }
__device__ inline int __clz(unsigned x)                              { return std::countl_zero(x); }
__device__ inline int __ffs(int x)                                   { return __builtin_ffs(x); }

template <class T> __device__ T __ldg(const T* address)              { return *address; }
// clang-format on

__device__ inline unsigned __brev(unsigned x) {
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; ++bit) {
        reversed = reversed << 1 | (x >> bit & 1);
    }
    return reversed;
}

[[noreturn]] __device__ inline void __trap() {
    rb::emulated::trap();
}
