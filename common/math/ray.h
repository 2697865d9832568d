// Rays, and what they hit.
#pragma once

#include "common/math/vector.h"

namespace rb {

// The points origin + t * direction, for 0 < t < max_distance.
//
// The alignment lets a GPU move 16 bytes at a time. The padding that this needs is in the middle,
// because nvcc stores a struct with padding at its end one byte at a time, which is far slower.
struct Ray {
    alignas(16) vec3 origin;
    alignas(16) vec3 direction;  // of length 1, so that t is a distance
    float max_distance;
};

// A ray that hits nothing, for a thread that has none to trace.
__host__ __device__ inline Ray idle_ray() {
    return {.origin = vec3(0), .direction = vec3(0, 0, 1), .max_distance = -1};
}

constexpr int no_primitive = -1;

// The closest hit found along a ray so far, and counts of the work that it took to find.
struct alignas(16) Hit {
    float distance;
    int primitive;  // triangles are numbered first, then spheres, then distance fields
    int nodes_visited;
    int primitives_tested;

    __host__ __device__ bool found() const { return primitive != no_primitive; }

    // Takes the result of one intersection test, and keeps it if it is the closest so far. Of two
    // primitives at the same distance, the one with the lower index wins, so the order of the tests
    // never matters.
    __host__ __device__ void keep_nearer(float other_distance, int other_primitive) {
        ++primitives_tested;
        const bool wins_tie = other_distance == distance && other_primitive < primitive;
        if (other_distance < distance || wins_tie) {
            distance = other_distance;
            primitive = other_primitive;
        }
    }
};

// The initial value for every search, and the result for a ray that hits nothing.
__host__ __device__ inline Hit no_hit(const Ray& ray) {
    return {.distance = ray.max_distance,
            .primitive = no_primitive,
            .nodes_visited = 0,
            .primitives_tested = 0};
}

}  // namespace rb
