// The functions of CUDA's library that take more than a line to calculate well.
#pragma once

#include "common/device/emulated/qualifiers.h"

namespace rb::emulated {

// sin(pi x) and cos(pi x). They are exact where the result is 0, 1 or -1.
__host__ __device__ double sin_pi(double x);
__host__ __device__ double cos_pi(double x);

__host__ __device__ double inverse_erf(double y);
__host__ __device__ double inverse_erfc(double y);

// exp(x^2) erfc(x), also where the first factor overflows.
__host__ __device__ double scaled_erfc(double x);

// The cumulative distribution function of the standard normal distribution, and its inverse.
__host__ __device__ double normal_cdf(double x);
__host__ __device__ double inverse_normal_cdf(double probability);

}  // namespace rb::emulated
