// The slab test, which finds the part of a ray that lies inside an axis-aligned box.
#pragma once

#include "common/math/box.h"
#include "common/math/ray.h"

namespace rb {

// An interval of t along a ray. If the ray misses the box, `enter` is greater than `leave`.
struct Stretch {
    float enter;
    float leave;
};

// A slab is the space between the box's two planes on one axis. The ray is inside the box where it
// is inside all three slabs.
__host__ __device__ inline Stretch stretch_in(const Box& box, const Ray& ray) {
    Stretch inside{0, ray.max_distance};
    for (int axis = 0; axis < 3; ++axis) {
        const float to_low = (box.low[axis] - ray.origin[axis]) / ray.direction[axis];
        const float to_high = (box.high[axis] - ray.origin[axis]) / ray.direction[axis];
        inside = {glm::max(inside.enter, glm::min(to_low, to_high)),
                  glm::min(inside.leave, glm::max(to_low, to_high))};
    }
    return inside;
}

}  // namespace rb
