#include "common/scene/generators/painted_images.h"

#include <array>

#include "common/image/lettering.h"
#include "common/math/random.h"
#include "common/scene/textures.h"

namespace rb {
namespace {

// color_at gets each texel's centre, from (0, 0) at the top left to (1, 1).
template <class ColorAt>
Image painted(ImageSize size, ColorAt color_at) {
    Image image = filled_image(size, Rgb(0));
#pragma omp parallel for
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = color_at((vec2(x, y) + 0.5F) / vec2(size.width, size.height));
        }
    }
    return image;
}

// A map for a sphere, which has no seam since color_at gets a point of that sphere.
template <class ColorAt>
Image globe(ColorAt color_at) {
    return painted({768, 384}, [&](vec2 point) {
        const vec2 angle = point * vec2(2 * pi, pi);
        return color_at(
            vec3(sinf(angle.x) * sinf(angle.y), cosf(angle.y), cosf(angle.x) * sinf(angle.y)));
    });
}

// Squares A1 to H8, as on a chessboard. Red rises with u, and green with v.
Image card() {
    constexpr int squares = 8;
    constexpr int side = 64;
    constexpr int zoom = 3;
    Image image = painted({squares * side, squares * side}, [](vec2 point) {
        const glm::ivec2 square(point * float{squares});
        const vec2 fraction = vec2(square.x, squares - 1 - square.y) / (squares - 1.0F);
        const Rgb hue(0.03F + 0.8F * fraction * fraction, 0.35F - 0.3F * fraction.x * fraction.y);
        return (square.x + square.y) % 2 == 0 ? mix(hue, Rgb(0.9F), 0.75F) : hue;
    });
    for (int row = 0; row < squares; ++row) {
        for (int column = 0; column < squares; ++column) {
            const std::string name{"ABCDEFGH"[column], "87654321"[row]};
            const int left = column * side + (side + zoom - zoom * width_of(name)) / 2;
            for (const Rectangle& stroke : strokes_of(name, left, row * side + side / 3, zoom)) {
                for (int y = stroke.y; y < stroke.y + stroke.height; ++y) {
                    std::fill_n(&image.at(stroke.x, y), stroke.width, Rgb(0.01F));
                }
            }
        }
    }
    return image;
}

Image stars() {
    constexpr int side = 1536;
    Image image = filled_image({side, side}, Rgb(0.001F, 0.002F, 0.006F));
    for (std::uint32_t star = 0; star < 12'000; ++star) {
        const RandomKey key{.sample = star};
        const glm::ivec2 place(random_pair(key, 0) * float{side});
        const Rgb tint = mix(Rgb(1, 0.75F, 0.5F), Rgb(0.6F, 0.75F, 1), random_float(key, 2));
        image.at(place.x, place.y) = tint * (0.02F + 0.98F * powf(random_float(key, 3), 12));
    }
    return image;
}

Image gas_giant() {
    const std::array bands{Rgb(0.30F, 0.09F, 0.03F), Rgb(0.72F, 0.33F, 0.10F),
                           Rgb(0.86F, 0.60F, 0.30F), Rgb(0.92F, 0.82F, 0.64F)};
    return globe([&](vec3 point) {
        const float latitude = point.y + 0.035F * fractal_noise(point * vec3(5, 9, 5));
        const float level =
            glm::clamp(1.7F + 2.6F * fractal_noise({0.3F, 6 * latitude, 0.7F}), 0.0F, 2.999F);
        const int band = static_cast<int>(level);
        return mix(bands[band], bands[band + 1], glm::fract(level));
    });
}

Image ocean_world() {
    return globe([](vec3 point) {
        const float height = fractal_noise(1.9F * point) + 0.12F * fractal_noise(14.0F * point);
        const Rgb sea = mix(Rgb(0.005F, 0.04F, 0.25F), Rgb(0.02F, 0.3F, 0.45F),
                            glm::smoothstep(-0.12F, 0.07F, height));
        const Rgb land = mix(Rgb(0.04F, 0.2F, 0.03F), Rgb(0.5F, 0.36F, 0.14F),
                             glm::smoothstep(0.12F, 0.4F, height));
        const float cloud = fractal_noise(point * vec3(3, 7, 3) + 2 * height + 9.0F);
        const float white = std::max(glm::smoothstep(0.12F, 0.55F, cloud),
                                     glm::smoothstep(0.9F, 0.93F, fabsf(point.y) + height / 5));
        return mix(mix(sea, land, glm::smoothstep(0.06F, 0.08F, height)), Rgb(0.9F), white);
    });
}

}  // namespace

std::map<std::string, Image (*)()> painted_images() {
    return {
        {"card", card}, {"stars", stars}, {"gas_giant", gas_giant}, {"ocean_world", ocean_world}};
}

}  // namespace rb
