// glTF's metallic-roughness material, and the extensions that add to it.
#pragma once

#include "common/scene/readers/gltf/textures.h"

namespace rb::gltf {

// The file's materials in their order, and then the default one.
std::vector<MaterialSource> read_materials(Document& document, Textures& textures);

}  // namespace rb::gltf
