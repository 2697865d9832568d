// Wavefront OBJ models.
#pragma once

#include "common/scene/readers/model.h"
#include "common/system/files.h"

namespace rb {

// Geometry that cannot be read is an error with the file and line. A missing material is grey,
// and one whose image is missing is plain, with a warning.
Mesh read_obj(const fs::path& path, ModelMaterials materials);

}  // namespace rb
