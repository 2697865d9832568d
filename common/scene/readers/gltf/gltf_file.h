// Reads glTF 2 models, as .gltf or .glb. docs/gltf.md says what is read.
//
//     document -+- nodes -+- geometry (primitives, which assimp decodes, and skin)
//               |         +- lights_and_camera
//               +- textures - materials
#pragma once

#include "common/scene/readers/model.h"

namespace rb {

// The file's scene, in world space. One warning names whatever the picture will lack.
Model read_gltf(const fs::path& path, ModelMaterials materials);

}  // namespace rb
