// What the general diagnoses need to know of any task that finds hits.
#pragma once

#include "common/scene/scene.h"
#include "tests/grader/quantity.h"
#include "tests/grader/variations.h"

namespace rb::grader {

inline Quantities fields_of(const Hit& hit) {
    Quantities fields{{"`hit.distance`", hit.distance}, {"`hit.found()`", int{hit.found()}}};
    if (hit.found()) fields.emplace_back("`hit.primitive`", hit.primitive);
    return fields;
}

inline void vary_primitives(Variations& vary, Scene& scene) {
    const vec3 far_away(1e6F, 2e6F, 3e6F);
    vary.of_loop("triangle", scene.triangles, {far_away, far_away, far_away});
    vary.of_loop("sphere", scene.spheres, {far_away, 0});
    vary.of_each("each sphere's radius", scene.spheres, &Sphere::radius);
    vary.of_each("each sphere's center", scene.spheres, &Sphere::center);
}

}  // namespace rb::grader
