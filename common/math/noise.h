// Gradient noise, after Perlin: a smooth, random-looking function whose hills and hollows are about
// 1 unit across.
#pragma once

#include <cstdint>

#include "common/math/vector.h"

namespace rb {

// A bound on the slope of noise(): it changes by less than this over a distance of 1.
constexpr float noise_max_slope = 3;

// A bound on the absolute value of noise().
constexpr float noise_amplitude = 1.5F;

namespace detail {

// A hash gives each point of the integer lattice a pseudo-random gradient. This is the value of the
// linear function with that gradient, at `offset` from the point.
__host__ __device__ inline float gradient_ramp(glm::ivec3 corner, vec3 offset) {
    const glm::uvec3 mixed = glm::uvec3(corner) * glm::uvec3(0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU);
    std::uint32_t hash = mixed.x + mixed.y + mixed.z;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 12) * 0x297A2D39U;
    const vec3 gradient = vec3(hash >> 24, hash >> 16 & 255, hash >> 8 & 255) * (2.0F / 255) - 1.0F;
    return dot(gradient, offset);
}

}  // namespace detail

// Returns a value from about -1 to 1. The function repeats after 1024 units along each axis.
__host__ __device__ inline float noise(vec3 point) {
    constexpr int period = 1024;
    const vec3 lattice_point = floor(point);
    const vec3 fraction = point - lattice_point;
    const glm::ivec3 cell(mod(lattice_point, vec3(period)));
    // Perlin's quintic fade curve, 6t^5 - 15t^4 + 10t^3.
    const vec3 fade =
        fraction * fraction * fraction * (fraction * (6.0F * fraction - 15.0F) + 10.0F);

    const auto along_x = [&](int y, int z) {
        const auto at = [&](int x) {
            const glm::ivec3 step(x, y, z);
            return detail::gradient_ramp((cell + step) & (period - 1), fraction - vec3(step));
        };
        return glm::mix(at(0), at(1), fade.x);
    };
    const auto along_y = [&](int z) { return glm::mix(along_x(0, z), along_x(1, z), fade.y); };
    return glm::mix(along_y(0), along_y(1), fade.z);
}

}  // namespace rb
