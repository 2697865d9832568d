// Axis-aligned bounding boxes (AABBs).
#pragma once

#include "common/math/rounding.h"

namespace rb {

// A box is empty until a point or another box is added to it.
struct Box {
    vec3 low{infinity};
    vec3 high{-infinity};

    __host__ __device__ void add(vec3 point) { add(Box{point, point}); }

    __host__ __device__ void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    __host__ __device__ vec3 center() const { return 0.5F * (low + high); }
    __host__ __device__ vec3 size() const { return high - low; }
    __host__ __device__ bool contains(vec3 point) const {
        return all(greaterThanEqual(point, low)) && all(lessThanEqual(point, high));
    }

    // The surface area, which the surface area heuristic (SAH) uses to build a BVH.
    __host__ __device__ float area() const {
        const vec3 side = size();
        return 2 * repeatable_dot(side, {side.y, side.z, side.x});
    }
};

// The union: the smallest box that contains both.
__host__ __device__ inline Box joined(const Box& a, const Box& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

// The intersection of two boxes, which must touch or overlap.
__host__ __device__ inline Box overlap(const Box& a, const Box& b) {
    return {glm::max(a.low, b.low), glm::min(a.high, b.high)};
}

}  // namespace rb
