#include "common/scene/readers/texture_file.h"

#include <array>
#include <memory>
#include <span>

#include <glm/gtc/color_space.hpp>
#include <stb_image.h>

#include "common/device/memory_budget.h"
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
    constexpr double bytes_each = 4 + 2 * sizeof(Texel);  // as decoded, stored and uploaded
    require_host_memory(shown(path), bytes_each * static_cast<double>(width * rows));
}

ImagePlace decode(Scene& scene, const std::string& bytes, const fs::path& path, Decoding decoding) {
    check_size(bytes, scene, path);
    ImagePlace image{.first = static_cast<int>(scene.texels.size())};
    const std::unique_ptr<stbi_uc, void (*)(void*)> levels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &image.width, &image.height, nullptr,
                              4),
        stbi_image_free);
    if (levels == nullptr || image.width * image.height == 0) {
        throw InputError("{}: not a complete PNG, JPEG, TGA or BMP image", shown(path));
    }
    const std::span pixels(reinterpret_cast<const glm::u8vec4*>(levels.get()),
                           image.width * image.height);

    std::array<std::uint16_t, 256> value_of{};
    for (std::size_t level = 0; level < value_of.size(); ++level) {
        const vec3 stored = vec3(level) / 255.0F;
        value_of[level] =
            std::lround(full_texel *
                        (decoding == Decoding::srgb ? glm::convertSRGBToLinear(stored) : stored).x);
    }
    const bool takes_alpha =
        decoding == Decoding::alpha ||
        (decoding == Decoding::alpha_or_grey &&
         std::ranges::any_of(pixels, [](glm::u8vec4 pixel) { return pixel.a < 255; }));
    for (glm::u8vec4 pixel : pixels) {
        if (takes_alpha) {
            pixel = glm::u8vec4(pixel.a);
        } else if (decoding == Decoding::alpha_or_grey) {
            pixel = glm::u8vec4(std::max({pixel.r, pixel.g, pixel.b}));
        }
        scene.texels.emplace_back(value_of[pixel.r], value_of[pixel.g], value_of[pixel.b]);
    }
    return image;
}

}  // namespace

ImagePlace add_image(Scene& scene, const ImageSource& source, Decoding decoding) {
    std::error_code error;
    const fs::path file = fs::canonical(source.path, error);
    const std::string key =
        fmt::format("{} {}", static_cast<int>(decoding), (error ? source.path : file).string());
    if (!scene.loaded_images.contains(key)) {
        const ImagePlace image =
            decode(scene, source.embedded ? *source.embedded : read_bytes(source.path), source.path,
                   decoding);
        scene.loaded_images[key] = image;
    }
    return scene.loaded_images[key];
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
