// How the mouse, the keys or a camera path move a camera. Steps are fractions of the distance to
// the target, so they feel the same in a scene of any size. No move produces a camera that `run`
// would reject.
#pragma once

#include "common/scene/camera.h"

namespace rb {

constexpr float radians_per_height = pi;

// Moves the eye around the target. `drag` is right and down, in window heights.
Camera orbited(Camera camera, vec2 drag);

// Moves the camera sideways, so that whatever lies at the target's distance follows the pointer.
Camera panned(Camera camera, vec2 drag);

// Keeps the eye in place, and turns to the point that was `step` right of and below the middle of
// the image, in image heights.
Camera turned(Camera camera, vec2 step);

// Moves the eye towards the target.
Camera zoomed(Camera camera, float wheel_steps);

// Moves the eye and the target together. `step` is right, up and forward.
Camera flown(Camera camera, vec3 step);

}  // namespace rb
