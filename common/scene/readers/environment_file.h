// A scene's environment map: from a file, or generated.
#pragma once

#include "common/image/image.h"
#include "common/scene/readers/scene_file.h"

namespace rb {

// Takes the place of the background, and builds the tables for sampling it.
void set_environment(Scene& scene, Image image, float scale = 1, double rotate_degrees = 0);

// The key "environment" of a scene file.
void read_environment(const JsonValue& json, const SceneSource& source, Scene& scene);

// The value of --env: an .hdr or .exr file, "sky" or "studio".
Image environment_named(const std::string& name);

}  // namespace rb
