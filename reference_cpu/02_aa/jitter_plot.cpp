#include "reference_cpu/02_aa/jitter_plot.h"

#include <algorithm>

namespace rb::aa {
namespace {

const Rgb own_pixel(0.05F, 0.08F, 0.15F);
const Rgb other_pixel(0.008F, 0.01F, 0.016F);
const Rgb grid_line(0.2F, 0.24F, 0.32F);
const Rgb first_dot(1, 0.85F, 0.2F);
const Rgb last_dot(0.9F, 0.08F, 0.06F);

// Maps offsets to the image, with room for all of them.
struct Plot {
    vec2 origin;
    float scale;  // the side of a large pixel, in pixels of the image

    Plot(ImageSize size, std::span<const vec2> offsets) {
        constexpr float farthest = 8;
        vec2 low(-0.5F);
        vec2 high(0.5F);
        for (const vec2 offset : offsets) {
            if (!(length(offset) < farthest)) continue;
            low = min(low, floor(offset + 0.501F) - 0.5F);
            high = max(high, ceil(offset - 0.501F) + 0.5F);
        }
        const vec2 sides(size.width, size.height);
        const vec2 fit = 0.8F * sides / (high - low);
        scale = std::min(fit.x, fit.y);
        origin = 0.5F * (sides - scale * (low + high));
    }
};

Rgb background_at(const Plot& plot, vec2 place) {
    const vec2 offset = (place - plot.origin) / plot.scale;
    const vec2 to_line = (0.5F - abs(offset - round(offset))) * plot.scale;
    const Rgb background = round(offset) == vec2(0) ? own_pixel : other_pixel;
    return mix(grid_line, background, std::min({to_line.x, to_line.y, 1.0F}));
}

void draw_dot(Image& image, vec2 center, float radius, Rgb color) {
    const vec2 sides(image.size.width, image.size.height);
    const glm::ivec2 low(clamp(center - radius - 1.0F, vec2(0), sides));
    const glm::ivec2 high(clamp(center + radius + 2.0F, vec2(0), sides));
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const float covered = radius + 0.5F - distance(vec2(x, y) + 0.5F, center);
            image.at(x, y) = mix(image.at(x, y), color, std::clamp(covered, 0.0F, 1.0F));
        }
    }
}

}  // namespace

Image jitter_plot(ImageSize size, std::span<const vec2> offsets) {
    if (!std::ranges::all_of(offsets, [](vec2 offset) { return is_finite(vec3(offset, 0)); })) {
        return filled_image(size, vec3(NAN));
    }
    const Plot plot(size, offsets);
    Image image = filled_image(size, vec3(0));
    for (int i = 0; i < size.pixel_count(); ++i) {
        image.pixels[i] = background_at(plot, vec2(i % size.width, i / size.width) + 0.5F);
    }
    const auto count = static_cast<float>(offsets.size());
    const float radius =
        0.08F * std::min(size.width, size.height) / std::sqrt(std::max(count, 16.0F));
    for (int i = 0; const vec2 offset : offsets) {
        draw_dot(image, plot.origin + plot.scale * offset, radius,
                 mix(first_dot, last_dot, i++ / count));
    }
    return image;
}

}  // namespace rb::aa
