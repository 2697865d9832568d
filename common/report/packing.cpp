#include "common/report/packing.h"

#include <bit>
#include <cstdint>

#include "common/image/image_file.h"

namespace rb {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

std::uint32_t bits_of(const Image& image, std::size_t index) {
    return std::bit_cast<std::uint32_t>(image.pixels[index / 3][static_cast<int>(index % 3)]);
}

}  // namespace

std::string png_url(const Image& image) {
    return "data:image/png;base64," + base64(encode_png(image));
}

std::string packed_values(const Image& image, const Image* base) {
    const std::size_t count = 3 * image.pixels.size();
    std::string planes(4 * count, '\0');
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t neighbour = i < 3 ? 0 : bits_of(image, i - 3);
        const std::uint32_t step =
            bits_of(image, i) - (base != nullptr ? bits_of(*base, i) : neighbour);
        const std::uint32_t folded = step << 1 ^ (0 - (step >> 31));  // -1, 1, -2 become 1, 2, 3
        for (std::size_t plane = 0; plane < 4; ++plane) {
            planes[plane * count + i] = static_cast<char>(folded >> 8 * plane);
        }
    }
    return base64(compress(std::move(planes)));
}

}  // namespace rb
