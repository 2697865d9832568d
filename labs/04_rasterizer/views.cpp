#include "labs/04_rasterizer/views.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "common/app/pixel_values.h"
#include "common/engines/raster/interpolation.h"
#include "common/image/false_color.h"
#include "common/system/text.h"

namespace rb::rasterizer {
namespace {

// Eight squares each way, so that a kink shows.
Image as_texture_coordinates(const Image& image) {
    return as_levels(image_of(image.size, image.pixels, [](vec3 uv) {
        if (uv == vec3(0)) return uv;
        const vec2 square = floor(8.0F * vec2(uv));
        return vec3(fract(vec2(uv)), glm::mod(square.x + square.y, 2.0F) * 0.6F);
    }));
}

// A thin line needs more light than a surface to be seen.
Image as_lines(const Image& image) {
    return image_of(image.size, as_depths(image).pixels, [](Rgb grey) {
        return grey == Rgb(0) ? grey : mix(Rgb(0.1F, 0.2F, 0.4F), Rgb(1), grey);
    });
}

// A clipped face may be split in any way, so right wireframes need not be the same.
std::vector<std::pair<View, Show>> shown_views() {
    return {
        {{"color", "Phong lighting and textures, without shadows", as_light}, Show::color},
        {{"depth", "distance from the eye", as_depths}, Show::depth},
        {{"normal", "the shading normal, on the side that is seen", as_directions}, Show::normal},
        {{"uv", "texture coordinates (task 5)", as_texture_coordinates}, Show::uv},
        {{"overdraw", "a heat map of each pixel's fragments, hidden or not", as_counts},
         Show::overdraw},
        {{"wireframe", "all edges, the nearest brightest (task 2)", as_lines, false},
         Show::wireframe},
        {{"vertices", "a dot for each, in its normal's colour (task 1)", as_directions},
         Show::vertices}};
}

// A key has the depth along the direction of view. Off the centre, the eye is farther than that.
Image distances_of(const Frustum& frustum, ImageSize size, const std::vector<Key>& keys) {
    const vec2 half_film =
        vec2(frustum.aspect, 1) * std::tan(glm::radians(frustum.camera.fov_degrees) / 2);
    Image image = filled_image(size, vec3(0));
    for (int i = 0; i < size.pixel_count(); ++i) {
        if (keys[i] == no_fragment) continue;
        image.pixels[i] = vec3(depth_in(keys[i]) * length(vec3(ndc_of(i, size) * half_film, 1)));
    }
    return image;
}

template <class AnyFrame>
std::vector<PixelValue> trace(const Plan& plan, const Models& models, AnyFrame& frame, int pixel) {
    std::vector<PixelValue> values;
    const Key key = element_of(frame.keys, pixel).value_or(no_fragment);
    const auto face =
        element_of(models.faces, plan.show == Show::vertices ? -1 : primitive_in(key));
    if (face) {
        for (const auto& [name, vertex] :
             {std::pair{'a', face->a}, {'b', face->b}, {'c', face->c}}) {
            if (const auto clip = element_of(frame.clip_positions, vertex)) {
                values.push_back(
                    {"shade_vertices", fmt::format("clip {}", name), numbers_of(*clip)});
            }
        }
    }
    values.push_back({"rasterize", "w", {key == no_fragment ? infinity : depth_in(key)}});
    values.push_back({"rasterize",
                      plan.show == Show::vertices ? "vertex" : "primitive",
                      {1.0 * primitive_in(key)}});
    if (const auto layers = element_of(frame.layers, pixel)) {
        values.push_back({"rasterize", "layers", {1.0 * *layers}});
    }
    if (const auto blend = element_of(frame.pixels, pixel)) {
        values.push_back({"interpolate", "position", numbers_of(blend->position)});
        values.push_back({"interpolate", "normal", numbers_of(blend->normal)});
        values.push_back({"interpolate", "color", numbers_of(blend->color)});
        values.push_back({"interpolate", "uv", numbers_of(blend->uv)});
    }
    if (const auto shown = element_of(frame.picture, pixel)) {
        values.push_back(plan.show == Show::color
                             ? PixelValue{"shade_fragments", "light", numbers_of(*shown)}
                             : PixelValue{"picture", "value", numbers_of(*shown)});
    }
    return values;
}

}  // namespace

std::vector<View> views() {
    return views_in(shown_views());
}

Show show_of(const std::string& view) {
    return meaning_in(shown_views(), view);
}

Output output_of(const Plan& plan, const Frustum& frustum, const std::vector<Key>& keys,
                 const std::vector<int>& layers, const std::vector<vec3>& picture) {
    const auto hit = std::ssize(keys) - std::ranges::count(keys, no_fragment);
    Output output{{plan.size, picture}, {{"pixels_hit", static_cast<double>(hit)}}};
    if (plan.show == Show::overdraw) {
        output.image = image_of(plan.size, layers, [](int count) { return vec3(count); });
        output.counters.push_back({"fragments", std::reduce(layers.begin(), layers.end(), 0.0)});
    } else if (!plan.has_picture()) {
        output.image = distances_of(frustum, plan.size, keys);
    }
    return output;
}

void count_work(Output& output, std::span<const ScreenTriangle> triangles,
                std::span<const int> starts) {
    double pixels_tested = 0;
    double largest_box = 0;
    for (const ScreenTriangle& triangle : triangles) {
        const double pixels = pixel_box(triangle, output.image.size).count();
        pixels_tested += pixels;
        largest_box = std::max(largest_box, pixels);
    }
    output.counters.insert(output.counters.end(),
                           {{"triangles_drawn", static_cast<double>(triangles.size())},
                            {"pixels_tested", pixels_tested},
                            {"largest_box", largest_box}});
    if (starts.empty()) return;

    int longest_list = 0;
    for (std::size_t tile = 1; tile < starts.size(); ++tile) {
        longest_list = std::max(longest_list, starts[tile] - starts[tile - 1]);
    }
    output.counters.push_back({"tile_entries", static_cast<double>(starts.back())});
    output.counters.push_back({"longest_list", static_cast<double>(longest_list)});
}

std::vector<PixelValue> values_of(const Plan& plan, const Models& models, Frame& frame, int pixel) {
    return trace(plan, models, frame, pixel);
}

std::vector<PixelValue> values_of(const Plan& plan, const Models& models, DeviceFrame& frame,
                                  int pixel) {
    return trace(plan, models, frame, pixel);
}

}  // namespace rb::rasterizer
