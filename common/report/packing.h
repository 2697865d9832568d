// Images as text, for a page to carry. compare.js unpacks them.
#pragma once

#include <string>

#include "common/image/image.h"

namespace rb {

std::string png_url(const Image& image);

// An image's floats, exactly. Each has the bits of its twin in `base` taken off, or without a base
// those of its left neighbour, which leaves small numbers. Their bytes are sorted into four planes,
// lowest first, then compressed with zlib, and written in Base64.
std::string packed_values(const Image& image, const Image* base);

}  // namespace rb
