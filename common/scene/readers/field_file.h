// The shape of an "sdf" object in a scene file.
#pragma once

#include "common/scene/scene.h"
#include "common/system/json_value.h"

namespace rb {

// Compiles the tree of shapes into steps, and adds them and their Field to the scene.
void add_field(Scene& scene, const JsonValue& object, int material);

}  // namespace rb
