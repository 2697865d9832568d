// A scene around a model that came without one.
#pragma once

#include "common/scene/framing.h"
#include "common/scene/scene.h"
#include "common/system/files.h"

namespace rb {

// The model as it is, with its own camera and lights if it has them. If not, a camera frames it from +z
// unless `framing` says otherwise, and it stands in a studio. Where light bounces, its emitters or the
// environment map of `framing` may light it instead.
Scene stage_bare_model(const fs::path& path, const Framing& framing, Transport transport);

// Call this after the camera has moved. Only a model without a scene has such lights.
void turn_studio_lights(Scene& scene);

}  // namespace rb
