// Which builder makes the BVH.
#pragma once

#include "common/app/options.h"

namespace rb {

// By the time to build, and then to trace.
BvhBuilder soonest_on_gpu(double primitives, double rays, Backend backend);

// That of `--bvh`, or else the one with which the picture should be done soonest.
BvhBuilder choose_bvh(const Lab& lab, const Options& options, const Scene& scene);

// For the heading of a command's output.
std::string describe_bvh(BvhBuilder builder, const Options& options);

}  // namespace rb
