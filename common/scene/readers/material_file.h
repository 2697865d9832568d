// A material in a scene file.
#pragma once

#include "common/scene/readers/scene_file.h"
#include "common/system/json_value.h"

namespace rb {

// Its image, if it has one, is added to the scene.
Material read_material(const JsonValue& json, const SceneSource& source, Scene& scene);

}  // namespace rb
