// Images as textures.
#pragma once

#include "common/image/image.h"
#include "common/scene/readers/material_source.h"

namespace rb {

// What becomes of an image's levels. An alpha goes into all three channels.
enum class Decoding { srgb, linear, alpha, alpha_or_grey };

// Adds a PNG, JPEG, TGA or BMP image to scene.texels, unless it is already there.
ImagePlace add_image(Scene& scene, const ImageSource& source, Decoding decoding);

// Adds an image of linear light, from 0 to 1.
ImagePlace add_image(Scene& scene, const Image& image);

}  // namespace rb
