// For finding the corners that lie in the same place, whatever their indices.
#pragma once

#include <bit>
#include <cstdint>

#include "common/math/vector.h"

namespace rb {

// With 64 bits, two different positions in one scene practically never get the same hash.
inline std::uint64_t hash_of(vec3 position) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash += std::bit_cast<std::uint32_t>(position[axis] + 0.0F);  // -0 becomes 0
        hash = (hash ^ hash >> 31) * 0x9E3779B97F4A7C15;
        hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9;
    }
    return hash ^ hash >> 32;
}

}  // namespace rb
