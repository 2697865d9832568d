// What OrderedBinner does, on the CPU.
#pragma once

#include <vector>

#include "common/engines/raster/ordered_bins.h"

namespace rb {

class HostBinner {
public:
    // The result is valid until the next call.
    OrderedBins bin(ImageSize size, DeviceSpan<const IndexedFace> faces,
                    DeviceSpan<const vec4> clip_positions);

private:
    std::vector<ScreenTriangle> triangles_;
    std::vector<int> entries_;
    std::vector<int> starts_;
};

}  // namespace rb
