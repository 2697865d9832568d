// Images as text, for embedding in a page. compare.js unpacks them.
#pragma once

#include <string>

#include "common/image/image.h"

namespace rb {

std::string png_url(const Image& image);

// An image's floats, exactly. They are delta coded: from the bits of each, those of the same float
// in `base` are subtracted, or without a base those of its left neighbour. That leaves small
// numbers. Their bytes are sorted into four planes, lowest first, then compressed with zlib, and
// written in Base64.
std::string packed_values(const Image& image, const Image* base);

}  // namespace rb
