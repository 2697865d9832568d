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

// The bounding box of everything that a ray can hit.
Box scene_bounds(const Scene& scene);

// Two consecutive triangles that form a parallelogram become one source.
Sources list_sources(const Scene& scene);

}  // namespace rb::photon
