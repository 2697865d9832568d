// Random test inputs that are the same on every run and every machine, but for `grade --seed`.
#pragma once

#include <cstdlib>

#include "common/math/random.h"
#include "common/math/vector.h"

namespace rb {

// A test's own seed, moved by that of `grade --seed`. That one comes through the environment, so that
// constants can have it.
inline std::uint64_t seeded(std::uint64_t own) {
    static const char* const given = std::getenv("RENDERBOOK_TEST_SEED");
    return given == nullptr ? own : own + std::strtoull(given, nullptr, 10) * 0x9E3779B97F4A7C15;
}

class Dice {
public:
    explicit Dice(std::uint64_t seed) : key_{.seed = seeded(seed)} {}

    float between(float low, float high) {
        return low + (high - low) * random_float(key_, rolls_++);
    }

    // In the cube from -reach to reach.
    vec3 point(float reach) {
        return vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

    vec3 direction() { return direction_or(point(1), vec3(1, 0, 0)); }

private:
    RandomKey key_;
    std::uint32_t rolls_ = 0;
};

}  // namespace rb
