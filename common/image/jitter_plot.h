// A picture of where in a pixel each frame takes its sample.
#pragma once

#include <span>

#include "common/image/image.h"

namespace rb {

// A dot for each offset, on a grid of large pixels: from yellow for the first to red for the last.
// The pixel that the offsets belong to is the light one.
Image jitter_plot(ImageSize size, std::span<const vec2> offsets);

}  // namespace rb
