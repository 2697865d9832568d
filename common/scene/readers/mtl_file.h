// The materials that an OBJ file refers to.
#pragma once

#include <map>
#include <string>

#include "common/scene/material.h"
#include "common/system/files.h"

namespace rb {

struct MtlMaterial {
    Material material{};
    fs::path image{};  // empty if it has none
};

using MaterialLibrary = std::map<std::string, MtlMaterial>;

MaterialLibrary read_mtl(const fs::path& path);

}  // namespace rb
