// The axis-aligned bounding boxes of shapes.
#pragma once

#include "common/math/box.h"
#include "common/math/sphere.h"
#include "common/math/triangle.h"

namespace rb {

__host__ __device__ inline Box bounds_of(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {min(a, min(b, c)), max(a, max(b, c))};
}

__host__ __device__ inline Box bounds_of(const Sphere& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

// Grows a box slightly, so that it still contains a hit that rounding has put just beside its
// primitive.
__host__ __device__ inline Box padded(const Box& box) {
    const float margin = rounding_margin * largest_magnitude(max(abs(box.low), abs(box.high)));
    return {box.low - margin, box.high + margin};
}

}  // namespace rb
