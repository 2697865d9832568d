// The functions that CUDA's mathematical library adds to that of C.
#pragma once

#include "common/device/emulated/arithmetic/special_functions.h"
#include "common/device/emulated/arithmetic/standard_math.h"
#include "common/device/emulated/qualifiers.h"

// As in C, each function comes as name(double), namef(float) and name(float). Recent versions of
// glibc declare sinpi, cospi and rsqrt. With noexcept, these are definitions of the same functions.
#define RENDERBOOK_MATH_FUNCTION(name, result)                   \
    __host__ __device__ inline double name(double x) noexcept {  \
        return result;                                           \
    }                                                            \
    __host__ __device__ inline float name##f(float x) noexcept { \
        return static_cast<float>(result);                       \
    }                                                            \
    __host__ __device__ inline float name(float x) noexcept {    \
        return name##f(x);                                       \
    }

RENDERBOOK_MATH_FUNCTION(rsqrt, 1 / sqrt(x))
RENDERBOOK_MATH_FUNCTION(rcbrt, 1 / cbrt(double{x}))
RENDERBOOK_MATH_FUNCTION(sinpi, rb::emulated::sin_pi(x))
RENDERBOOK_MATH_FUNCTION(cospi, rb::emulated::cos_pi(x))
RENDERBOOK_MATH_FUNCTION(erfinv, rb::emulated::inverse_erf(x))
RENDERBOOK_MATH_FUNCTION(erfcinv, rb::emulated::inverse_erfc(x))
RENDERBOOK_MATH_FUNCTION(erfcx, rb::emulated::scaled_erfc(x))
RENDERBOOK_MATH_FUNCTION(normcdf, rb::emulated::normal_cdf(x))
RENDERBOOK_MATH_FUNCTION(normcdfinv, rb::emulated::inverse_normal_cdf(x))

#undef RENDERBOOK_MATH_FUNCTION

__host__ __device__ inline void sincospi(double x, double* sine, double* cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}

__host__ __device__ inline void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

namespace rb::emulated {

// The length of a vector. With hypot, no square overflows.
template <class T>
__device__ double length_of(int dimensions, const T* components) {
    double length = 0;
    for (int i = 0; i < dimensions; ++i) {
        length = hypot(length, double{components[i]});
    }
    return length;
}

}  // namespace rb::emulated

// clang-format off
__host__ __device__ inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
__host__ __device__ inline void sincos(float x, float* sine, float* cosine)   { sincosf(x, sine, cosine); }

__device__ inline float  fdividef(float x, float y)  { return x / y; }
__device__ inline double fdivide(double x, double y) { return x / y; }

// Lengths of vectors. An r in front of the name means the reciprocal.
__device__ inline double norm(int dimensions, const double* v)           { return rb::emulated::length_of(dimensions, v); }
__device__ inline double norm3d(double x, double y, double z)            { return hypot(hypot(x, y), z); }
__device__ inline double norm4d(double x, double y, double z, double w)  { return hypot(hypot(x, y), hypot(z, w)); }
__device__ inline double rnorm(int dimensions, const double* v)          { return 1 / norm(dimensions, v); }
__device__ inline double rhypot(double x, double y)                      { return 1 / hypot(x, y); }
__device__ inline double rnorm3d(double x, double y, double z)           { return 1 / norm3d(x, y, z); }
__device__ inline double rnorm4d(double x, double y, double z, double w) { return 1 / norm4d(x, y, z, w); }

__device__ inline float normf(int dimensions, const float* v)            { return rb::emulated::length_of(dimensions, v); }
__device__ inline float norm3df(float x, float y, float z)               { return norm3d(x, y, z); }
__device__ inline float norm4df(float x, float y, float z, float w)      { return norm4d(x, y, z, w); }
__device__ inline float rnormf(int dimensions, const float* v)           { return 1 / rb::emulated::length_of(dimensions, v); }
__device__ inline float rhypotf(float x, float y)                        { return rhypot(x, y); }
__device__ inline float rnorm3df(float x, float y, float z)              { return rnorm3d(x, y, z); }
__device__ inline float rnorm4df(float x, float y, float z, float w)     { return rnorm4d(x, y, z, w); }
// clang-format on
