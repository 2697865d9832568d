// Half precision: a sign, 5 bits of exponent and 10 bits of fraction. These are the types and their
// conversions. A half is kept as its bits, because not every host compiler has such a type.
#pragma once

#include <bit>
#include <type_traits>

#include "common/device/emulated/arithmetic/conversions.h"
#include "common/device/emulated/arithmetic/rounding.h"
#include "common/device/emulated/vector_types.h"

struct __half_raw {
    unsigned short x;
};

struct alignas(4) __half2_raw {
    unsigned short x, y;
};

namespace rb::emulated {

constexpr unsigned short half_sign = 0x8000;
constexpr unsigned short half_largest = 0x7BFF;
constexpr unsigned short half_infinity = 0x7C00;
constexpr unsigned short half_nan = 0x7FFF;

__host__ __device__ inline __half_raw round_to_half(Rounding mode, double x) {
    if (isnan(x)) return {half_nan};
    const auto with_sign = [x](int bits) {
        return __half_raw{static_cast<unsigned short>(signbit(x) ? bits | half_sign : bits)};
    };
    if (isinf(x)) return with_sign(half_infinity);
    if (fabs(x) >= 0x1p16) {
        const Rounding away_from_zero = x > 0 ? Rounding::up : Rounding::down;
        const bool overflows = mode == Rounding::nearest || mode == away_from_zero;
        return with_sign(overflows ? half_infinity : half_largest);
    }
    // Halves are 2^(exponent - 10) apart, so x is rounded to a whole number of such steps. In a
    // normal number, the steps include the leading 1, which carries into the exponent's bits.
    const int exponent = fabs(x) < 0x1p-14 ? -14 : ilogb(x);
    const double steps = fabs(to_whole_number(mode, ldexp(x, 10 - exponent)));
    return with_sign(((exponent + 14) << 10) + static_cast<int>(steps));
}

// Every half is exactly a float.
__host__ __device__ inline float widen(__half_raw half) {
    const unsigned bits = half.x & ~half_sign;
    if (bits > half_infinity) return std::bit_cast<float>(0x7FFFFFFF);
    // Moving the bits to a float's places changes the bias of the exponent from 15 to 127.
    const float size =
        bits == half_infinity ? INFINITY : std::bit_cast<float>(bits << 13) * 0x1p112F;
    return (half.x & half_sign) != 0 ? -size : size;
}

}  // namespace rb::emulated

class __half {
public:
    __half() = default;
    __host__ __device__ constexpr __half(__half_raw bits) : bits_(bits) {}

    template <class T>
        requires std::is_arithmetic_v<T>
    __host__ __device__ __half(T x)
        : bits_(rb::emulated::round_to_half(rb::emulated::Rounding::nearest, x)) {}

    __host__ __device__ operator __half_raw() const { return bits_; }
    __host__ __device__ operator float() const { return rb::emulated::widen(bits_); }
    __host__ __device__ operator bool() const { return rb::emulated::widen(bits_) != 0; }

    template <class T>
        requires std::is_integral_v<T>
    __host__ __device__ operator T() const {
        using namespace rb::emulated;
        return to_integer<T>(Rounding::to_zero, widen(bits_));
    }

private:
    __half_raw bits_;
};

// Two halves in one word. A GPU calculates with both at once.
struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    __host__ __device__ constexpr __half2(__half low, __half high) : x(low), y(high) {}
    __host__ __device__ constexpr __half2(__half2_raw bits)
        : x(__half_raw{bits.x}), y(__half_raw{bits.y}) {}

    __host__ __device__ operator __half2_raw() const { return std::bit_cast<__half2_raw>(*this); }
};

using half = __half;
using half2 = __half2;

// clang-format off
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __float2half,  (float x),              round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __short2half,  (short x),              round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __ushort2half, (unsigned short x),     round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __int2half,    (int x),                round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __uint2half,   (unsigned x),           round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __ll2half,     (long long x),          round_to_half(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ __half __ull2half,    (unsigned long long x), round_to_half(mode, x))

// nvcc lets the host call only those of these that end in _rz.
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ short              __half2short,  (__half x), to_integer<short, float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ unsigned short     __half2ushort, (__half x), to_integer<unsigned short, float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ int                __half2int,    (__half x), to_integer<int, float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ unsigned           __half2uint,   (__half x), to_integer<unsigned, float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ long long          __half2ll,     (__half x), to_integer<long long, float>(mode, x))
RENDERBOOK_IN_EVERY_MODE(__host__ __device__ unsigned long long __half2ull,    (__half x), to_integer<unsigned long long, float>(mode, x))

__host__ __device__ inline __half __float2half(float x)              { return x; }
__host__ __device__ inline __half __double2half(double x)            { return x; }
__host__ __device__ inline float  __half2float(__half x)             { return x; }

__host__ __device__ inline short __half_as_short(__half x)           { return std::bit_cast<short>(x); }
__host__ __device__ inline unsigned short __half_as_ushort(__half x) { return std::bit_cast<unsigned short>(x); }
__host__ __device__ inline __half __short_as_half(short x)           { return std::bit_cast<__half>(x); }
__host__ __device__ inline __half __ushort_as_half(unsigned short x) { return std::bit_cast<__half>(x); }

__host__ __device__ inline __half2 make_half2(__half x, __half y)      { return {x, y}; }
__host__ __device__ inline __half2 __halves2half2(__half x, __half y)  { return {x, y}; }
__host__ __device__ inline __half2 __half2half2(__half x)              { return {x, x}; }
__host__ __device__ inline __half2 __float2half2_rn(float x)           { return {x, x}; }
__host__ __device__ inline __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
__host__ __device__ inline __half2 __float22half2_rn(float2 v)         { return {v.x, v.y}; }
__host__ __device__ inline float2  __half22float2(__half2 v)           { return {v.x, v.y}; }
__host__ __device__ inline float   __low2float(__half2 v)              { return v.x; }
__host__ __device__ inline float   __high2float(__half2 v)             { return v.y; }
__host__ __device__ inline __half  __low2half(__half2 v)               { return v.x; }
__host__ __device__ inline __half  __high2half(__half2 v)              { return v.y; }
__host__ __device__ inline __half2 __low2half2(__half2 v)              { return {v.x, v.x}; }
__host__ __device__ inline __half2 __high2half2(__half2 v)             { return {v.y, v.y}; }
__host__ __device__ inline __half2 __lowhigh2highlow(__half2 v)        { return {v.y, v.x}; }
__host__ __device__ inline __half2 __lows2half2(__half2 a, __half2 b)  { return {a.x, b.x}; }
__host__ __device__ inline __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }
// clang-format on

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(rb::emulated::half_sign)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __float2half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(rb::emulated::half_largest)
#define CUDART_INF_FP16 __ushort_as_half(rb::emulated::half_infinity)
#define CUDART_NAN_FP16 __ushort_as_half(rb::emulated::half_nan)
