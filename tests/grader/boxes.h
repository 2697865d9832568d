// The steps of the slab test, for the models of all tasks that have one.
#pragma once

#include <utility>

#include "common/math/vector.h"
#include "common/scene/scene.h"
#include "tests/grader/mistakes.h"

namespace rb::grader {

// Where a ray crosses the planes of one corner of a box.
inline vec3 crossings_of(const char* name, vec3 corner, const Ray& ray, Mistakes mistakes) {
    const vec3 origin = mistakes.step("the ray's origin in the box test", ray.origin);
    const vec3 inverse = mistakes.step("1 / direction in the box test", 1.0F / ray.direction);
    return mistakes.step(name, (corner - origin) * inverse);
}

// Where a ray is inside all three slabs, from where it enters and leaves each.
inline std::pair<float, float> overlap_of(vec3 enters, vec3 leaves, float limit,
                                          Mistakes mistakes) {
    float enter = -infinity;
    float leave = mistakes.is("the box test", "ignores its limit") ? infinity : limit;
    for (int axis = 0; axis < 3; ++axis) {
        if (!mistakes.visits("the box test's loop over the axes", axis, 3)) continue;
        enter =
            mistakes.greatest("the update of where the ray enters the box", enter, enters[axis]);
        leave = mistakes.least("the update of where the ray leaves the box", leave, leaves[axis]);
    }
    return {enter, leave};
}

}  // namespace rb::grader
