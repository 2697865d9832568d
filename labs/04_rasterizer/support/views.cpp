// What `--show` can show, and the picture, counters and pixel values that a frame gives.
#include <algorithm>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "common/app/pixel_values.h"
#include "common/engines/raster/interpolation.h"
#include "common/image/false_color.h"
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {
namespace {

// A checker of eight squares each way, so that any distortion shows.
Image as_texture_coordinates(const Image& image) {
    return as_levels(image_of(image.size, image.pixels, [](vec3 uv) {
        if (uv == vec3(0)) return uv;
        const vec2 square = floor(8.0F * vec2(uv));
        return vec3(fract(vec2(uv)), glm::mod(square.x + square.y, 2.0F) * 0.6F);
    }));
}

// A thin line must be brighter than a surface to be seen.
Image as_lines(const Image& image) {
    return image_of(image.size, as_depths(image).pixels, [](Rgb gray) {
        return gray == Rgb(0) ? gray : mix(Rgb(0.1F, 0.2F, 0.4F), Rgb(1), gray);
    });
}

// A clipped face may be split in any way, so two correct wireframes can differ.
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
        {{"vertices", "a dot for each vertex, in its normal's colour (task 1)", as_directions},
         Show::vertices}};
}

// A key holds the depth along the view direction. Away from the image's centre, the distance to the
// eye is greater than that.
Image distances_of(const Frustum& frustum, ImageSize size, DeviceSpan<const Key> keys) {
    const vec2 half_film =
        vec2(frustum.aspect, 1) * std::tan(glm::radians(frustum.camera.fov_degrees) / 2);
    Image image = filled_image(size, vec3(0));
    for (int i = 0; i < size.pixel_count(); ++i) {
        if (keys[i] == no_fragment) continue;
        image.pixels[i] = vec3(depth_in(keys[i]) * length(vec3(ndc_of(i, size) * half_film, 1)));
    }
    return image;
}

}  // namespace

std::vector<View> views() {
    return views_in(shown_views());
}

Show show_of(const std::string& view) {
    return meaning_in(shown_views(), view);
}

Output output_of(const Settings& settings, const Frustum& frustum, const Frame& frame) {
    const std::span keys(frame.keys.data(), frame.keys.size());
    const auto hit = std::ssize(keys) - std::ranges::count(keys, no_fragment);
    Output output{{settings.size, {}}, {{"pixels_hit", static_cast<double>(hit)}}};
    if (settings.has_picture()) {
        output.image.pixels.assign(frame.picture.data(), frame.picture.data() + keys.size());
    } else if (settings.show == Show::overdraw) {
        const std::vector<int> layers = download(frame.layers, Memory::host);
        output.image = image_of(settings.size, layers, [](int count) { return vec3(count); });
        output.counters.push_back({"fragments", std::reduce(layers.begin(), layers.end(), 0.0)});
    } else {
        output.image = distances_of(frustum, settings.size, frame.keys);
    }
    if (settings.method == Method::in_order) {
        output.counters.push_back(
            {"fragments_shaded", static_cast<double>(frame.fragments_shaded[0])});
    }
    return output;
}

// Adds counters of the work that it takes to draw these triangles. Without tiles, `tile_starts` is empty.
void count_work(Output& output, const std::vector<ScreenTriangle>& triangles,
                const std::vector<int>& tile_starts) {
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
    if (tile_starts.empty()) return;

    int longest_list = 0;
    for (std::size_t tile = 1; tile < tile_starts.size(); ++tile) {
        longest_list = std::max(longest_list, tile_starts[tile] - tile_starts[tile - 1]);
    }
    output.counters.push_back({"tile_entries", static_cast<double>(tile_starts.back())});
    output.counters.push_back({"longest_list", static_cast<double>(longest_list)});
}

std::vector<PixelValue> values_of(Show show, const Models& models, const Frame& frame, int pixel) {
    // Nothing, if the buffer has no such element.
    const auto read = [&](auto buffer, int i) {
        return element_of(download(buffer.part(i, 1), frame.memory), 0);
    };
    std::vector<PixelValue> values;
    const Key key = read(frame.keys, pixel).value_or(no_fragment);
    const auto face = element_of(models.faces, show == Show::vertices ? -1 : primitive_in(key));
    if (face) {
        for (const auto& [name, vertex] :
             {std::pair{'a', face->a}, {'b', face->b}, {'c', face->c}}) {
            if (const auto clip = read(frame.clip_positions, vertex)) {
                values.push_back(
                    {"shade_vertices", fmt::format("clip {}", name), numbers_of(*clip)});
            }
        }
    }
    values.push_back({"rasterize", "w", {key == no_fragment ? infinity : depth_in(key)}});
    values.push_back(
        {"rasterize", show == Show::vertices ? "vertex" : "primitive", {1.0 * primitive_in(key)}});
    if (const auto layers = read(frame.layers, pixel)) {
        values.push_back({"rasterize", "layers", {1.0 * *layers}});
    }
    if (const auto varyings = read(frame.pixels, pixel)) {
        values.push_back({"interpolate", "position", numbers_of(varyings->position)});
        values.push_back({"interpolate", "normal", numbers_of(varyings->normal)});
        values.push_back({"interpolate", "color", numbers_of(varyings->color)});
        values.push_back({"interpolate", "uv", numbers_of(varyings->uv)});
    }
    if (const auto shown = read(frame.picture, pixel)) {
        values.push_back(show == Show::color
                             ? PixelValue{"shade_fragments", "light", numbers_of(*shown)}
                             : PixelValue{"picture", "value", numbers_of(*shown)});
    }
    return values;
}

}  // namespace rb::rasterizer
