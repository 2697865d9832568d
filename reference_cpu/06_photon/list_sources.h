// Lists the photon sources of a scene: its area lights, its point lights and its background.
// Every back end starts from this list, and so does the grader.
#pragma once

#include <vector>

#include "common/engines/photon/source.h"
#include "common/scene/scene.h"

namespace rb::photon {

struct Sources {
    std::vector<Source> list;  // empty if nothing emits light
    float watts = 0;           // the total power, as a brightness()
};

// Two consecutive triangles that form a parallelogram become one source. An environment map counts as
// a uniform sky.
Sources list_sources(const Scene& scene, bool with_sky = true);

}  // namespace rb::photon
