// The path engine: many samples of many pixels in one launch, with every path in registers.
#pragma once

#include "common/engines/path/path_camera.h"
#include "common/engines/path/path_rules.h"
#include "common/engines/path/tally.h"
#include "common/engines/ray/device_scene.h"
#include "common/engines/ray/wide_bvh.h"

namespace rb {

struct PathJob {
    PathCamera camera;
    PathRules rules;
    std::uint64_t seed;
    unsigned first_sample;    // the picture is the mean of so many already
    unsigned samples;         // to add
    unsigned camera_samples;  // after so many, a pixel's camera rays repeat
    int first_pixel;  // of the image, and of the spans, which hold whole rows or part of one
    DeviceSpan<Rgb> picture;
    DeviceSpan<Tally> tallies;  // are added to
};

void trace_paths(const DeviceScene& scene, const WideBvh& bvh, bool has_patterns,
                 const PathJob& job);

}  // namespace rb
