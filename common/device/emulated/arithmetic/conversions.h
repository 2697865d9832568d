// Conversions between number types, and casts that keep the bits.
#pragma once

#include <bit>
#include <limits>

#include "common/device/emulated/arithmetic/rounding.h"

namespace rb::emulated {

// In C++, a number that does not fit has no defined result. A GPU saturates: it gives the nearest
// integer that fits. NaN becomes 0, or only the highest bit if either type has 64 bits.
template <class To, class From>
__host__ __device__ To to_integer(Rounding mode, From x) {
    constexpr To lowest = std::numeric_limits<To>::min();
    constexpr To highest = std::numeric_limits<To>::max();
    constexpr auto highest_bit = static_cast<To>(1ULL << (8 * sizeof(To) - 1));
    if (isnan(x)) return sizeof(To) == 8 || sizeof(From) == 8 ? highest_bit : 0;
    const From whole = to_whole_number(mode, x);
    if (whole <= static_cast<From>(lowest)) return lowest;
    if (whole >= static_cast<From>(highest)) return highest;
    return static_cast<To>(whole);
}

}  // namespace rb::emulated

// clang-format off
RENDERBOOK_IN_EVERY_MODE(__device__ int                __float2int,   (float x),  to_integer<int>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ unsigned           __float2uint,  (float x),  to_integer<unsigned>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ long long          __float2ll,    (float x),  to_integer<long long>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ unsigned long long __float2ull,   (float x),  to_integer<unsigned long long>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ int                __double2int,  (double x), to_integer<int>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ unsigned           __double2uint, (double x), to_integer<unsigned>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ long long          __double2ll,   (double x), to_integer<long long>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ unsigned long long __double2ull,  (double x), to_integer<unsigned long long>(mode, x))

RENDERBOOK_IN_EVERY_MODE(__device__ float  __double2float, (double x),             to_floating<float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float  __int2float,    (int x),                to_floating<float, long long>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float  __uint2float,   (unsigned x),           to_floating<float, long long>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float  __ll2float,     (long long x),          to_floating<float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ float  __ull2float,    (unsigned long long x), to_floating<float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ double __ll2double,    (long long x),          to_floating<double>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__device__ double __ull2double,   (unsigned long long x), to_floating<double>(mode, x))

__device__ inline double __int2double_rn(int x)            { return x; }
__device__ inline double __uint2double_rn(unsigned x)      { return x; }

__device__ inline int       __float_as_int(float x)        { return std::bit_cast<int>(x); }
__device__ inline unsigned  __float_as_uint(float x)       { return std::bit_cast<unsigned>(x); }
__device__ inline float     __int_as_float(int x)          { return std::bit_cast<float>(x); }
__device__ inline float     __uint_as_float(unsigned x)    { return std::bit_cast<float>(x); }
__device__ inline long long __double_as_longlong(double x) { return std::bit_cast<long long>(x); }
__device__ inline double __longlong_as_double(long long x) { return std::bit_cast<double>(x); }

__device__ inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
__device__ inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
// clang-format on

__device__ inline double __hiloint2double(int high, int low) {
    return __longlong_as_double(static_cast<long long>(high) << 32 | static_cast<unsigned>(low));
}
