// The vector types of the whole book, from GLM, and the constants that go with them.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include <cuda_runtime.h>
#include <glm/glm.hpp>

namespace rb {

// dot, cross, length and normalize are found through their arguments, without `glm::`.
// Give every vector a value: `vec3 v;` has none.
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

using Rgb = vec3;  // linear RGB, never sRGB

constexpr float pi = std::numbers::pi_v<float>;
constexpr float infinity = std::numeric_limits<float>::infinity();

// Integer division, rounded up: how many groups of `group_size` it takes to hold `count` things.
__host__ __device__ constexpr int divide_up(int count, int group_size) {
    return (count + group_size - 1) / group_size;
}

// The largest absolute value among the components (the maximum norm).
__host__ __device__ inline float largest_magnitude(vec3 v) {
    return glm::max(std::abs(v.x), glm::max(std::abs(v.y), std::abs(v.z)));
}

// The same over a triangle's three corners. The rounding error of a point on the triangle is
// proportional to this.
__host__ __device__ inline float largest_magnitude(vec3 a, vec3 b, vec3 c) {
    return largest_magnitude(glm::max(abs(a), glm::max(abs(b), abs(c))));
}

__host__ __device__ inline float smallest_component(vec3 v) {
    return glm::min(v.x, glm::min(v.y, v.z));
}

// The mean of the three channels, for where only the amount of light matters.
__host__ __device__ inline float brightness(Rgb color) {
    return (color.r + color.g + color.b) / 3;
}

// `v` normalised, or `fallback` if `v` is zero. It scales `v` first, so that a tiny vector does not
// underflow and a huge one does not overflow.
__host__ __device__ inline vec3 direction_or(vec3 v, vec3 fallback) {
    const float scale = largest_magnitude(v);
    return scale > 0 ? normalize(v / scale) : fallback;
}

}  // namespace rb
