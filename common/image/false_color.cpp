#include "common/image/false_color.h"

#include <algorithm>
#include <array>
#include <utility>

#include <glm/gtc/color_space.hpp>

#include "common/math/quantile.h"

namespace rb {
namespace {

Rgb from_levels(vec3 levels) {
    return glm::convertSRGBToLinear(levels);
}

Rgb heat(float fraction) {
    const std::array<vec3, 5> stops = {vec3(0, 0, 0), vec3(0.3, 0.08, 0.45), vec3(0.75, 0.2, 0.35),
                                       vec3(0.98, 0.6, 0.1), vec3(1, 1, 0.75)};
    if (std::isnan(fraction)) return Rgb(fraction);
    const float position = std::clamp(fraction, 0.0F, 1.0F) * 4;
    const int below = std::min(static_cast<int>(position), 3);
    return from_levels(mix(stops[below], stops[below + 1], position - static_cast<float>(below)));
}

// The given quantile of the positive values. It sets a scale that outliers cannot distort.
float positive_quantile(const Image& image, double fraction) {
    std::vector<float> values;
    for (const vec3& pixel : image.pixels) {
        if (pixel.x > 0) values.push_back(pixel.x);
    }
    return quantile(std::move(values), fraction).value_or(1);
}

}  // namespace

Image as_light(const Image& image) {
    return image;
}

Image as_levels(const Image& image) {
    return image_of(image.size, image.pixels, from_levels);
}

Image as_directions(const Image& image) {
    return image_of(image.size, image.pixels, [](vec3 direction) {
        return direction == vec3(0) ? Rgb(0) : from_levels(0.5F * direction + 0.5F);
    });
}

Image as_motion(const Image& image) {
    const Image speeds =
        image_of(image.size, image.pixels, [](vec3 motion) { return vec3(length(motion)); });
    const float fastest = std::max(positive_quantile(speeds, 0.9), 1.0F);
    return image_of(image.size, image.pixels, [&](vec3 motion) {
        const vec2 way = vec2(motion) / std::hypot(fastest, length(motion));
        return from_levels(0.5F + way.x * vec3(0.45, -0.35, -0.35) +
                           way.y * vec3(-0.15, 0.35, -0.35));
    });
}

Image as_depths(const Image& image) {
    // Linear in 1 / depth, or a floor that runs to the horizon would take all the greys.
    const float nearest = 1 / positive_quantile(image, 0.001);
    const float farthest = 1 / positive_quantile(image, 0.999);
    return image_of(image.size, image.pixels, [&](vec3 depth) {
        if (depth.x == 0) return Rgb(0);
        const float span = std::max(nearest - farthest, 1e-3F * nearest);
        const float distance = std::clamp((nearest - 1 / depth.x) / span, 0.0F, 1.0F);
        return from_levels(vec3(1 - 0.85F * distance));
    });
}

Image as_counts(const Image& image) {
    const float greatest = positive_quantile(image, 0.999);
    return image_of(image.size, image.pixels, [&](vec3 count) { return heat(count.x / greatest); });
}

Image as_differences(const Image& image) {
    return image_of(image.size, image.pixels,
                    [](vec3 difference) { return heat(std::sqrt(difference.x)); });
}

Image as_errors(const Image& image) {
    constexpr float decades = error_scale_labels.size() - 1;
    return image_of(image.size, image.pixels,
                    [](vec3 error) { return heat(1 + std::log10(error.x) / decades); });
}

Image error_scale(int width) {
    Image scale = filled_image({width, 1}, vec3(0));
    for (int x = 0; x < width; ++x) {
        scale.at(x, 0) = heat((static_cast<float>(x) + 0.5F) / static_cast<float>(width));
    }
    return scale;
}

}  // namespace rb
