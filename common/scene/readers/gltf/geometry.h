// All the meshes of a glTF scene as one, in world space.
#pragma once

#include "common/scene/meshes/mesh.h"
#include "common/scene/readers/gltf/nodes.h"

namespace rb::gltf {

// A face's material is its index in the file's list. The default material comes after the last.
Mesh read_geometry(Document& document, const Hierarchy& hierarchy);

}  // namespace rb::gltf
