#include "common/image/image_file.h"

#include <bit>
#include <memory>
#include <new>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>
#include <stb_image_write.h>

#include "common/system/text.h"

// stb has this for its PNGs, and does not declare it.
extern "C" unsigned char* stbi_zlib_compress(unsigned char* data, int size, int* compressed_size,
                                             int effort);

namespace rb {

ScreenImage for_screen(const Image& image) {
    ScreenImage result{image.size, std::vector<glm::u8vec3>(image.pixels.size())};
#pragma omp parallel for
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const vec3 linear = image.pixels[i];
        result.pixels[i] = is_finite(linear)
                               ? glm::u8vec3(glm::convertLinearToSRGB(linear, 2.4F) * 255.0F + 0.5F)
                               : glm::u8vec3(255, 0, 255);
    }
    return result;
}

std::string encode_png(const Image& image) {
    const std::vector<glm::u8vec3> pixels = for_screen(image).pixels;
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    const auto [width, height] = image.size;
    if (stbi_write_png_to_func(append, &bytes, width, height, 3, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

std::string encode_pfm(const Image& image) {
    // The sign of the scale gives the byte order, and the rows run from the bottom up.
    const char* scale = std::endian::native == std::endian::little ? "-1.0" : "1.0";
    std::string bytes = fmt::format("PF\n{} {}\n{}\n", image.size.width, image.size.height, scale);
    for (int y = image.size.height - 1; y >= 0; --y) {
        bytes.append(reinterpret_cast<const char*>(&image.at(0, y)),
                     image.size.width * sizeof(vec3));
    }
    return bytes;
}

std::string compress(std::string bytes) {
    constexpr int min_effort = 5;
    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> compressed(
        stbi_zlib_compress(reinterpret_cast<unsigned char*>(bytes.data()),
                           static_cast<int>(bytes.size()), &size, min_effort),
        std::free);
    if (compressed == nullptr) throw std::bad_alloc();
    return {compressed.get(), compressed.get() + size};
}

}  // namespace rb
