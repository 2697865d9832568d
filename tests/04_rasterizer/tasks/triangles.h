// Triangles on the screen for tests, and descriptions of what drawing them gives.
#pragma once

#include <string>

#include "tests/04_rasterizer/tasks/calls.h"
#include "tests/grader/quantity.h"

namespace rb::rasterizer {

constexpr ImageSize awkward_size{67, 41};

// Its corners are given in pixels.
ScreenTriangle triangle_at(vec2 a, vec2 b, vec2 c, int primitive = 0, vec3 depths = vec3(2));

// Triangles of either winding order, over the image and its borders. Half of them have their corners
// on pixel centres. No two are close to each other in depth.
Triangles scattered(int count, ImageSize size, float radius_in_pixels, std::uint64_t seed);

std::string text_of(vec4 v);
std::string text_of(const Varyings& varyings);
std::string text_of(const ScreenTriangle& triangle);

grader::Quantities fields_of(const Varyings& varyings);

// What a pixel of a target holds.
struct Sample {
    Key key;
    int layers;
};

std::vector<Sample> samples_of(const std::vector<Key>& keys, const std::vector<int>& layers);
bool is_same_sample(Sample actual, Sample expected);
grader::Quantities fields_of(Sample sample);
std::string text_of(Sample sample, bool with_layers);

// The pixel, and the first few triangles whose boxes it lies in or beside.
std::string surroundings_of(int pixel, ImageSize size, const Triangles& triangles);

}  // namespace rb::rasterizer
