#include "common/scene/readers/texture_file.h"

#include <array>
#include <memory>
#include <span>

#include <glm/gtc/color_space.hpp>
#include <stb_image.h>

#include "common/system/errors.h"

namespace rb {
namespace {

constexpr int longest_side = 16384;
constexpr std::size_t max_texels = std::size_t{1} << 30;

// Checks the size in the image's header, since a small file can unpack to gigabytes.
void check_size(const std::string& bytes, const Scene& scene, const fs::path& path) {
    int width = 0;
    int height = 0;
    stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                          static_cast<int>(bytes.size()), &width, &height, nullptr);
    const std::int64_t rows = std::abs(std::int64_t{height});  // negative in a top-down BMP
    if (width < 0 || width > longest_side || rows > longest_side) {
        throw InputError("{}: it is {}x{}, and an image may have {} pixels a side", shown(path),
                         width, rows, longest_side);
    }
    if (scene.texels.size() + width * rows > max_texels) {
        throw InputError("{}: with it the scene's images would have over {} pixels", shown(path),
                         with_commas(max_texels));
    }
}

}  // namespace

ImagePlace add_image(Scene& scene, const fs::path& path) {
    const std::string bytes = read_bytes(path);
    check_size(bytes, scene, path);
    ImagePlace image{.first = static_cast<int>(scene.texels.size())};
    const std::unique_ptr<stbi_uc, void (*)(void*)> levels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &image.width, &image.height, nullptr,
                              3),
        stbi_image_free);
    if (levels == nullptr || image.width * image.height == 0) {
        throw InputError("{}: not a complete PNG, JPEG, TGA or BMP image", shown(path));
    }

    std::array<std::uint16_t, 256> light{};
    for (std::size_t level = 0; level < light.size(); ++level) {
        light[level] = std::lround(full_texel * glm::convertSRGBToLinear(vec3(level) / 255.0F).x);
    }
    const std::span pixels(reinterpret_cast<const glm::u8vec3*>(levels.get()),
                           image.width * image.height);
    for (const glm::u8vec3 pixel : pixels) {
        scene.texels.emplace_back(light[pixel.r], light[pixel.g], light[pixel.b]);
    }
    return image;
}

ImagePlace add_image(Scene& scene, const Image& image) {
    const ImagePlace place{static_cast<int>(scene.texels.size()), image.size.width,
                           image.size.height};
    for (const Rgb& pixel : image.pixels) {
        scene.texels.emplace_back(full_texel * pixel + 0.5F);
    }
    return place;
}

}  // namespace rb
