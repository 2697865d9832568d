// The steps of the slab test, for the models of all tasks that have one.
#pragma once

#include <utility>

#include "common/math/vector.h"
#include "common/scene/scene.h"
#include "tests/grader/slips.h"

namespace rb::grader {

// Where a ray crosses the planes of one corner of a box.
inline vec3 crossings_of(const char* name, vec3 corner, const Ray& ray, Slips slips) {
    const vec3 origin = slips.step("the ray's origin in the box test", ray.origin);
    const vec3 inverse = slips.step("1 / direction in the box test", 1.0F / ray.direction);
    return slips.step(name, (corner - origin) * inverse);
}

// Where a ray is inside all three slabs, from where it enters and leaves each.
inline std::pair<float, float> overlap_of(vec3 enters, vec3 leaves, float limit, Slips slips) {
    float enter = -infinity;
    float leave = slips.is("the box test", "ignores its limit") ? infinity : limit;
    for (int axis = 0; axis < 3; ++axis) {
        if (!slips.visits("the box test's loop over the axes", axis, 3)) continue;
        enter = slips.greatest("the update of where the ray enters the box", enter, enters[axis]);
        leave = slips.least("the update of where the ray leaves the box", leave, leaves[axis]);
    }
    return {enter, leave};
}

}  // namespace rb::grader
