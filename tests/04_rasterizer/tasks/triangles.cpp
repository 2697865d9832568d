#include "tests/04_rasterizer/tasks/triangles.h"

#include <fmt/format.h>

#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::rasterizer {

ScreenTriangle triangle_at(vec2 a, vec2 b, vec2 c, int primitive, vec3 depths) {
    const auto corner = [](vec2 point, float depth) {
        return ScreenVertex{ivec2(round(point * float{subpixels})), 1 / depth};
    };
    return {corner(a, depths.x), corner(b, depths.y), corner(c, depths.z), primitive};
}

Triangles scattered(int count, ImageSize size, float radius_in_pixels, std::uint64_t seed) {
    Dice dice(seed);
    Triangles triangles;
    for (int i = 0; i < count; ++i) {
        const vec2 center = (0.55F * vec2(dice.point(1)) + 0.5F) * vec2(size.width, size.height);
        const auto corner = [&] {
            const vec2 point = center + vec2(dice.point(radius_in_pixels));
            return i % 2 == 0 ? point : floor(point) + 0.5F;
        };
        const std::array corners{corner(), corner(), corner()};
        const float depth = powf(1.002F, static_cast<float>(i * 7919 % std::max(count, 8191)));
        triangles.push_back(triangle_at(corners[0], corners[1], corners[2], count - i,
                                        depth * (1.0F + dice.point(0.0005F))));
    }
    return triangles;
}

std::string text_of(vec4 v) {
    return fmt::format("({:g}, {:g}, {:g}, {:g})", v.x + 0.0F, v.y + 0.0F, v.z + 0.0F, v.w + 0.0F);
}

std::string text_of(const Varyings& varyings) {
    return fmt::format("color {}, uv {},\n            position {}, normal {}",
                       grader::text_of(varyings.color), grader::text_of(varyings.uv),
                       grader::text_of(varyings.position), grader::text_of(varyings.normal));
}

std::string text_of(const ScreenTriangle& triangle) {
    const auto corner = [](const ScreenVertex& vertex) {
        return fmt::format("({}, {})", vertex.point.x, vertex.point.y);
    };
    return fmt::format(
        "{} {} {}, inverse_w {}, primitive {}", corner(triangle.a), corner(triangle.b),
        corner(triangle.c),
        grader::text_of(vec3(triangle.a.inverse_w, triangle.b.inverse_w, triangle.c.inverse_w)),
        triangle.primitive);
}

grader::Quantities fields_of(const Varyings& varyings) {
    return {{"`position`", varyings.position},
            {"`normal`", varyings.normal},
            grader::color_quantity("`color`", varyings.color),
            {"`uv`", varyings.uv}};
}

grader::Quantities fields_of(Sample sample) {
    const bool is_empty = sample.key == no_fragment;
    grader::Quantities fields{{"the number of layers", sample.layers},
                              {"the key's depth", is_empty ? infinity : depth_in(sample.key)}};
    if (!is_empty) fields.emplace_back("the key's primitive", primitive_in(sample.key));
    return fields;
}

std::vector<Sample> samples_of(const std::vector<Key>& keys, const std::vector<int>& layers) {
    std::vector<Sample> samples(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        samples[i] = {keys[i], layers.empty() ? 0 : layers[i]};
    }
    return samples;
}

bool is_same_sample(Sample actual, Sample expected) {
    constexpr float tolerance = 1e-4F;  // a thousand times float rounding
    const float depth = depth_in(expected.key);
    return actual.layers == expected.layers &&
           (actual.key == expected.key ||
            (primitive_in(actual.key) == primitive_in(expected.key) &&
             grader::is_near(depth_in(actual.key), depth, tolerance * depth)));
}

std::string text_of(Sample sample, bool with_layers) {
    return fmt::format("{}{}",
                       sample.key == no_fragment
                           ? "no_fragment"
                           : fmt::format("depth {:g}, primitive {}", depth_in(sample.key),
                                         primitive_in(sample.key)),
                       with_layers ? "; " + count_of(sample.layers, "layer") : "");
}

std::string surroundings_of(int pixel, ImageSize size, const Triangles& triangles) {
    constexpr int max_shown = 3;
    const ivec2 place(pixel % size.width, pixel / size.width);
    std::string text =
        fmt::format("{}, centred on ({}, {})", grader::pixel_text("target.keys", pixel, size),
                    center_of(place).x, center_of(place).y);
    int found = 0;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (pixel_box(triangles[i], size).within({place - 1, place + 2}).is_empty()) continue;
        if (++found <= max_shown) {
            text += fmt::format("\ntriangles[{}]: {}", i, text_of(triangles[i]));
        }
    }
    return found > max_shown ? fmt::format("{}\nand {} more near it", text, found - max_shown)
                             : text;
}

}  // namespace rb::rasterizer
