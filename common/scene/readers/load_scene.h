// From a SCENE argument to a scene.
#pragma once

#include <string>

#include "common/scene/framing.h"
#include "common/scene/scene.h"

namespace rb {

// `name` is a .json scene, a model, a built-in name, "knot:N" for N triangles, or
// "NAME:FILE.obj" for a built-in scene with that model in the place of its knots.
Scene load_scene(const std::string& name, const Framing& framing,
                 Transport transport = Transport::direct);

// Throws InputError if the camera has a lens.
void require_pinhole(const Camera& camera, int lab);

}  // namespace rb
