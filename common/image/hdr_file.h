// Images of high dynamic range, whose values are linear light and may be far above 1.
#pragma once

#include <array>
#include <string>

#include "common/image/image.h"
#include "common/system/files.h"

namespace rb {

constexpr ImageSize max_hdr_size{16384, 8192};

// Reads a Radiance (.hdr) or OpenEXR (.exr) image, or throws an InputError. A value that is negative or
// NaN becomes 0, and an infinite one becomes the largest half.
Image read_hdr_image(const fs::path& path);

// An image in an OpenEXR file, and the names of its three channels there.
struct ExrLayer {
    std::array<std::string, 3> channels;
    Image image;
};

// Throws an InputError if this build cannot read or write the OpenEXR file.
void require_openexr(const fs::path& path);

// The values as they are, in 32-bit floats. All layers have the same size. `path` is for messages.
std::string encode_exr(const fs::path& path, const std::vector<ExrLayer>& layers);

}  // namespace rb
