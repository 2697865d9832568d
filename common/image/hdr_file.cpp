#include "common/image/hdr_file.h"

#include <cstring>
#include <sstream>

#include "common/device/memory_budget.h"
#include "common/image/radiance_file.h"
#include "common/system/converter.h"
#include "common/system/errors.h"

namespace rb {
namespace {

const Converter openexr{"convert_exr", "libopenexr-dev"};

// A small file can unpack to gigabytes, so this comes before decoding.
ImageSize checked_size(const fs::path& path, std::int64_t width, std::int64_t height) {
    if (width > max_hdr_size.width || height > max_hdr_size.height) {
        throw InputError("{}: it is {}x{}, and an HDR image may be {}x{} at most", shown(path),
                         width, height, max_hdr_size.width, max_hdr_size.height);
    }
    constexpr double copies = 2;  // the decoder's and ours
    require_host_memory(shown(path), copies * sizeof(Rgb) * static_cast<double>(width * height));
    return {static_cast<int>(width), static_cast<int>(height)};
}

Image read_exr(const fs::path& path) {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::istringstream(convert(openexr, {"size", path}, path)) >> width >> height;
    const ImageSize size = checked_size(path, width, height);
    const std::string bytes = convert(openexr, {"read", path}, path);
    if (bytes.size() != size.pixel_count() * sizeof(Rgb)) {
        throw InputError("{}: it changed while it was being read", shown(path));
    }
    Image image = filled_image(size, Rgb(0));
    std::memcpy(static_cast<void*>(image.pixels.data()), bytes.data(), bytes.size());
    return image;
}

// The file's first bytes say what it is, whatever its name.
Image decode(const fs::path& path) {
    if (std::string bytes = read_bytes(path); !bytes.starts_with("\x76\x2F\x31\x01")) {
        if (!bytes.starts_with("#?")) {
            throw InputError("{}: not a Radiance (.hdr) or OpenEXR (.exr) image", shown(path));
        }
        const RadianceHeader header = read_radiance_header(bytes, path);
        const ImageSize size = checked_size(path, header.width, header.height);
        return decode_radiance(std::string_view(bytes).substr(header.length), size, path);
    }
    return read_exr(path);
}

float as_light(float value) {
    constexpr float largest_half = 65504;
    if (value == infinity) return largest_half;
    return value > 0 ? value : 0;
}

}  // namespace

Image read_hdr_image(const fs::path& path) {
    Image image = decode(path);
    for (Rgb& pixel : image.pixels) {
        pixel = {as_light(pixel.r), as_light(pixel.g), as_light(pixel.b)};
    }
    return image;
}

void require_openexr(const fs::path& path) {
    require_converter(openexr, path);
}

std::string encode_exr(const fs::path& path, const std::vector<ExrLayer>& layers) {
    const auto [width, height] = layers.front().image.size;
    std::vector<std::string> arguments{"write", std::to_string(width), std::to_string(height)};
    std::string pixels;
    for (const auto& [channels, image] : layers) {
        arguments.insert(arguments.end(), channels.begin(), channels.end());
        pixels.append(reinterpret_cast<const char*>(image.pixels.data()),
                      image.pixels.size() * sizeof(Rgb));
    }
    return convert(openexr, arguments, path, pixels);
}

}  // namespace rb
