// Reads PLY, the format of 3D scans, and STL, that of 3D printing. Each may be text or binary.
#pragma once

#include "common/scene/readers/model.h"

namespace rb {

// The extension says which it is. The mesh has at least one face, and one material.
Mesh read_ply_or_stl(const fs::path& path, ModelMaterials materials);

}  // namespace rb
