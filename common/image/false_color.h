// Ways to look at an image whose values are not light. Each returns linear light.
#pragma once

#include <array>

#include "common/image/image.h"

namespace rb {

Image as_light(const Image& image);

// Values in [0, 1] become the PNG's own levels, with no sRGB curve on top.
Image as_levels(const Image& image);

// x, y and z, from -1 to 1, become red, green and blue. A zero vector is black.
Image as_directions(const Image& image);

// Grey is at rest. Motion to the right is red, down green, left cyan and up purple, and the stronger
// the faster it is.
Image as_motion(const Image& image);

// From white for the nearest pixel to dark grey for the farthest. A depth of 0 is black.
Image as_depths(const Image& image);

// A heat map from black for 0, through purple and orange, to pale yellow for the greatest counts.
Image as_counts(const Image& image);

// The same colours by the square root of a difference in light: red for 0.25, pale yellow for 1.
Image as_differences(const Image& image);

// The same colours on a logarithmic scale, from black for 0.001% to pale yellow for 100%.
Image as_errors(const Image& image);
inline constexpr const char* error_colors_note =
    "The difference is purple near 0.02%, red near 0.3% and orange near 6%.";

// That scale as a strip of one row, and what to write at even steps along it.
Image error_scale(int width);
inline constexpr std::array error_scale_labels{"0.001%", "0.01%", "0.1%", "1%", "10%", "100%"};

}  // namespace rb
