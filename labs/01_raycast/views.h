// Lab 1's views, and the picture, counters and values that it takes from a frame.
#pragma once

#include "common/app/lab.h"
#include "labs/01_raycast/frame.h"

namespace rb::raycast {

std::vector<View> views();

Stage last_stage_of(const std::string& view);

// The frame holds the first `pixels_done` pixels. The others stay black.
Output output_of(const std::string& view, ImageSize size, const Frame& frame, int pixels_done);

// The values of the stages that the frame has, for its element `index`.
std::vector<PixelValue> values_of(const Frame& frame, int index);

}  // namespace rb::raycast
