// Counter-based random numbers. There is no generator state to store or to share. A number is a
// pure function of where it is used, so any GPU thread and the CPU reference get the same one.
#pragma once

#include <array>
#include <cstdint>

#include "common/math/vector.h"

namespace rb {

using RandomWords = std::array<std::uint32_t, 4>;

// Philox-4x32-10, by Salmon, Moraes, Dror and Shaw (2011). It scrambles a counter as a cipher
// would, well enough to pass statistical tests of randomness.
__host__ __device__ inline RandomWords philox(RandomWords counter, std::uint64_t key) {
    auto key_low = static_cast<std::uint32_t>(key);
    auto key_high = static_cast<std::uint32_t>(key >> 32);
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t first = std::uint64_t{0xD2511F53} * counter[0];
        const std::uint64_t second = std::uint64_t{0xCD9E8D57} * counter[2];
        counter = {static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key_low,
                   static_cast<std::uint32_t>(second),
                   static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key_high,
                   static_cast<std::uint32_t>(first)};
        key_low += 0x9E3779B9;
        key_high += 0xBB67AE85;
    }
    return counter;
}

// Identifies one bounce of one sample of one pixel.
struct RandomKey {
    std::uint64_t seed = 0;
    std::uint32_t pixel = 0;
    std::uint32_t sample = 0;
    std::uint32_t bounce = 0;
};

// A uniform random number in [0, 1). Use a different `dimension` for each number that one bounce
// needs.
__host__ __device__ inline float random_float(const RandomKey& key, std::uint32_t dimension) {
    const RandomWords words = philox({key.pixel, key.sample, key.bounce, dimension / 4}, key.seed);
    return static_cast<float>(words[dimension % 4] >> 8) * 0x1p-24F;  // a float has 24 bits
}

// Two uniform random numbers, from the dimensions `first` and `first + 1`.
__host__ __device__ inline vec2 random_pair(const RandomKey& key, std::uint32_t first) {
    return {random_float(key, first), random_float(key, first + 1)};
}

}  // namespace rb
