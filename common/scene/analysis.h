// What follows from a scene's contents, and is worked out once after loading.
#pragma once

#include "common/scene/scene.h"

namespace rb {

// One of the scene's triangles, or of a rasterizer's faces, in world space.
Triangle triangle_of(const Scene& scene, int index);

// The bounding box of everything that a ray can hit.
Box scene_bounds(const Scene& scene);

// Finds the twin faces, the bodies and the emitters, and whether the scene is detailed.
void analyse(Scene& scene);

}  // namespace rb
