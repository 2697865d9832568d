// A material in a scene file.
#pragma once

#include "common/scene/readers/scene_file.h"
#include "common/system/json_value.h"

namespace rb {

// Adds it to the scene with its images, and returns its index.
int read_material(const JsonValue& json, const SceneSource& source, Scene& scene);

}  // namespace rb
