// Radiance's picture format. A pixel is four bytes (RGBE): three mantissas, and an exponent that they
// share. These functions throw an InputError that names `path`.
#pragma once

#include <string_view>

#include "common/image/image.h"
#include "common/system/files.h"

namespace rb {

struct RadianceHeader {
    std::int64_t width;
    std::int64_t height;
    std::size_t length;  // in bytes; the rows follow
};

RadianceHeader read_radiance_header(std::string_view file, const fs::path& path);

// The rows are flat or run-length encoded.
Image decode_radiance(std::string_view rows, ImageSize size, const fs::path& path);

}  // namespace rb
