// Where a scene is seen from.
#pragma once

#include "common/math/vector.h"

namespace rb {

struct Camera {
    vec3 eye{0, 0, 4};
    vec3 target{0, 0, 0};    // shows in the middle of the image; at any distance
    vec3 up{0, 1, 0};        // roughly: of any length, and not always square to the view
    float fov_degrees = 40;  // from the top of the image to its bottom
    float lens_radius = 0;
    float focus_distance = 0;  // 0: the distance to the target

    bool operator==(const Camera&) const = default;
};

}  // namespace rb
