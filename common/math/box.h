// Axis-aligned bounding boxes.
#pragma once

#include "common/math/rounding.h"

namespace rb {

// Empty until something is added.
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
    bool contains(vec3 point) const { return glm::clamp(point, low, high) == point; }

    __host__ __device__ float area() const {
        const vec3 side = size();
        return 2 * repeatable_dot(side, {side.y, side.z, side.x});
    }
};

__host__ __device__ inline Box joined(const Box& a, const Box& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

// Of two boxes that meet.
__host__ __device__ inline Box overlap(const Box& a, const Box& b) {
    return {glm::max(a.low, b.low), glm::min(a.high, b.high)};
}

}  // namespace rb
