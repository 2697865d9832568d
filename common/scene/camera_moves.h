// What the mouse, the keys or a path do to a camera. Steps are shares of the distance to the target,
// so they feel the same in a scene of any size. No move leaves a camera that `run` would refuse.
#pragma once

#include "common/scene/camera.h"

namespace rb {

constexpr float radians_per_height = pi;

// `drag` is right and down, in heights of the window.
Camera orbited(Camera camera, vec2 drag);

// What lies at the target's distance follows the pointer.
Camera panned(Camera camera, vec2 drag);

// The eye stays, and looks at what showed `step` right of and below the middle, in heights of the image.
Camera turned(Camera camera, vec2 step);

// Towards the target.
Camera zoomed(Camera camera, float wheel_steps);

// Eye and target together: right, up and forward.
Camera flown(Camera camera, vec3 step);

}  // namespace rb
