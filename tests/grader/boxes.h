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

// Where a ray enters and leaves the box, which is where it is inside all three slabs. `is_unsorted` is
// the mistake of taking the low face for the near one.
inline std::pair<float, float> overlap_of(const Box& box, const Ray& ray, float limit,
                                          bool is_unsorted, Mistakes mistakes) {
    const vec3 to_low = crossings_of("the t of the box's low faces", box.low, ray, mistakes);
    const vec3 to_high = crossings_of("the t of the box's high faces", box.high, ray, mistakes);
    const vec3 enters =
        is_unsorted ? to_low
                    : mistakes.least("the t at which the ray enters a slab", to_low, to_high);
    const vec3 leaves =
        is_unsorted ? to_high
                    : mistakes.greatest("the t at which the ray leaves a slab", to_low, to_high);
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
