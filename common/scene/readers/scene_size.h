// How many triangles a scene may have.
#pragma once

#include <cstdint>

namespace rb {

// Even with a third more for split triangles, the index of any node of its BVH fits the 28 bits
// that trace.cuh has for it.
constexpr std::int64_t max_triangles = 100'000'000;

// Throws InputError if `count` triangles exceed that limit, or would not fit in the host's memory.
void require_room_for_triangles(std::int64_t count);

}  // namespace rb
