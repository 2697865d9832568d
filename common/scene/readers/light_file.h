// The lights of a scene file.
#pragma once

#include "common/scene/scene.h"
#include "common/system/json_value.h"

namespace rb {

// Adds the lights of a list, and returns whether a field of lights is among them. If not, the
// scene's field stays empty.
bool read_lights(const JsonValue& list, Scene& scene);

}  // namespace rb
