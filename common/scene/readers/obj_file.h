// Wavefront OBJ models.
#pragma once

#include "common/scene/meshes/mesh.h"
#include "common/system/files.h"

namespace rb {

enum class ObjMaterials { ignore, read };

// Geometry that cannot be read is an error with the file and line. A missing material is grey,
// and one whose image is missing is plain, with a warning.
// Images and vertex colours are read only if the transport can show them.
Mesh read_obj(const fs::path& path, ObjMaterials materials, Transport transport);

}  // namespace rb
