// The materials that an OBJ model names, from its MTL files.
#pragma once

#include "common/scene/meshes/mesh.h"
#include "common/system/files.h"

namespace rb {

// Sets the mesh's material for each of `names`. `text` is the model's, tidied. What is missing is grey,
// with one warning for all.
void take_materials(Mesh& mesh, const std::vector<std::string>& names, std::string_view text,
                    const fs::path& path);

// For a model that is drawn without its materials. Their files still count as inputs, which no
// output may replace.
void note_materials(std::string_view text, const fs::path& path);

}  // namespace rb
