// Decides what each piece of glass is: a pane, or the surface of a solid.
#pragma once

#include "common/scene/scene.h"

namespace rb {

// Fills scene.bodies and what belongs to them. A solid that is wound inwards is turned, and an open sheet
// gets a thin copy of its material.
void find_bodies(Scene& scene);

}  // namespace rb
