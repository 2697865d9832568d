// Where a scene is seen from.
#pragma once

#include "common/math/vector.h"

namespace rb {

struct Camera {
    vec3 eye{0, 0, 4};
    vec3 target{0, 0, 0};    // appears in the middle of the image; may be at any distance
    vec3 up{0, 1, 0};        // need not have length 1, or be perpendicular to the view
    float fov_degrees = 40;  // vertical field of view
    float lens_radius = 0;
    float focus_distance = 0;  // 0: the distance to the target

    bool operator==(const Camera&) const = default;
};

}  // namespace rb
