// Floating-point arithmetic whose rounding matters, written out so that no compiler rearranges it.
#pragma once

#include "common/math/vector.h"

namespace rb {

// Rounding moves a point by a few units in the last place (ulps) of its largest coordinate. This
// fraction of that coordinate is 8 to 16 ulps, so a margin of that size covers the error at any
// scale.
constexpr float rounding_margin = 0x1p-20F;

// dot(a, b), rounded the same way wherever it is inlined.
__host__ __device__ inline float repeatable_dot(vec3 a, vec3 b) {
#ifdef __CUDA_ARCH__
    return fmaf(a.z, b.z, fmaf(a.y, b.y, a.x * b.x));
#else
    return a.x * b.x + a.y * b.y + a.z * b.z;
#endif
}

// The 2D cross product a.x * b.y - a.y * b.x. Its sign is right even when the two products nearly
// cancel.
__host__ __device__ inline float exact_cross(vec2 a, vec2 b) {
#ifdef __CUDA_ARCH__
    // Kahan's difference of products. A fused multiply-add rounds only once, so it can recover the
    // rounding error of a product.
    const float product = __fmul_rn(a.y, b.x);
    return fmaf(a.x, b.y, -product) - fmaf(a.y, b.x, -product);
#else
    return static_cast<float>(double{a.x} * b.y - double{a.y} * b.x);
#endif
}

}  // namespace rb
