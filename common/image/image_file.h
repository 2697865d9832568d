// Two image formats: PNG to look at, PFM to compute with. hdr_file.h has the others.
#pragma once

#include <string>

#include "common/image/image.h"

namespace rb {

struct ScreenImage {
    ImageSize size{};
    std::vector<glm::u8vec3> pixels;
};

// 8-bit sRGB from linear light, clipped to [0, 1]. A pixel that is not finite comes out magenta.
ScreenImage for_screen(const Image& image);

// The same, as a file.
std::string encode_png(const Image& image);

// Portable Float Map: the values as they are.
std::string encode_pfm(const Image& image);

// In zlib's format, which a PNG has inside it.
std::string compress(std::string bytes);

}  // namespace rb
