// assimp makes up whatever a PLY file lacks, in silence, and trips over some sound files. So the file
// is first checked against its header, and tidied.
#pragma once

#include <string>
#include <vector>

#include "common/math/vector.h"
#include "common/system/files.h"

namespace rb {

struct CheckedPly {
    std::string bytes;                // for assimp
    std::vector<std::string> images;  // from "comment TextureFile NAME"

    // From the faces' "texcoord" lists. assimp keeps one for each vertex, which would tear the seams.
    std::vector<vec2> corner_uvs;
};

// Throws an InputError that names `path` if the file is truncated, malformed or has no faces.
CheckedPly check_ply(std::string_view bytes, const fs::path& path);

}  // namespace rb
