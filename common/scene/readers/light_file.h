// The lights of a scene file.
#pragma once

#include "common/scene/scene.h"
#include "common/system/json_value.h"

namespace rb {

// Adds those of a list. Without a field among them, the scene's stays empty. Returns whether it has one.
bool read_lights(const JsonValue& list, Scene& scene);

}  // namespace rb
