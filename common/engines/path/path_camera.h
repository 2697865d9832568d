// Everything that determines a pixel's camera rays.
#pragma once

#include "common/scene/thin_lens.h"

namespace rb {

struct PathCamera {
    ThinLens lens;
    ImageSize size;
    bool has_jitter;  // if not, every path goes through its pixel's centre

    bool operator==(const PathCamera&) const = default;
};

}  // namespace rb
