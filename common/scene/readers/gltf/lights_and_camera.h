// The lights of KHR_lights_punctual, and the camera. Each points down the -z axis of its node.
#pragma once

#include "common/scene/readers/gltf/nodes.h"
#include "common/scene/readers/model.h"

namespace rb::gltf {

void add_lights(const Document& document, const Hierarchy& hierarchy, Model& model);

// The first of the file's perspective cameras that a node of the scene uses.
std::optional<Camera> read_camera(Document& document, const Hierarchy& hierarchy);

}  // namespace rb::gltf
