// One pixel's values, stage by stage, with the back ends side by side.
#pragma once

#include "common/app/options.h"

namespace rb {

struct PixelTrace {
    Backend backend;
    std::vector<PixelValue> values;
};

// The first trace is the CPU's. Values that differ from its own are marked.
std::string format_traces(Pixel pixel, const std::vector<PixelTrace>& traces);

}  // namespace rb
