// The tuned path tracer: many samples of many pixels in one launch, with every path in registers.
#pragma once

#include "common/engines/path/path_camera.h"
#include "common/engines/path/path_rules.h"
#include "common/engines/path/tally.h"
#include "common/engines/ray/device_scene.h"
#include "common/engines/ray/wide_bvh.h"

namespace rb::pathtrace {

struct PathJob {
    PathCamera camera;
    PathRules rules;
    std::uint64_t seed;
    unsigned first_sample;    // `picture` already holds the mean of this many samples
    unsigned samples;         // how many samples to add
    unsigned camera_samples;  // a pixel's camera rays repeat after this many samples
    int first_pixel;  // where the spans start in the image; they hold whole rows or part of one
    DeviceSpan<Rgb> picture;
    DeviceSpan<Tally> tallies;  // the launch adds to these
};

void trace_paths(const DeviceScene& scene, const WideBvh& bvh, bool has_patterns,
                 bool is_all_diffuse, const PathJob& job);
void trace_detailed_paths(const DeviceScene& scene, const WideBvh& bvh, const PathJob& job);

}  // namespace rb::pathtrace
