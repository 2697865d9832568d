// GLB, the binary container. Each of its fields is a 32-bit number:
//
//     "glTF" version length | length "JSON" document... | length "BIN" buffer...
#pragma once

#include "common/system/files.h"

namespace rb::gltf {

struct Chunks {
    std::string_view json;
    std::string_view binary;  // may be empty
};

// The chunks point into `bytes`. Errors name `path`.
Chunks unpack_glb(std::string_view bytes, const fs::path& path);

std::string pack_glb(const Chunks& chunks);

}  // namespace rb::gltf
