// Images as textures.
#pragma once

#include "common/image/image.h"
#include "common/scene/scene.h"
#include "common/system/files.h"

namespace rb {

// Adds a PNG, JPEG, TGA or BMP file to scene.texels. Its colours are taken as sRGB.
ImagePlace add_image(Scene& scene, const fs::path& path);

// The same for linear light, from 0 to 1.
ImagePlace add_image(Scene& scene, const Image& image);

}  // namespace rb
