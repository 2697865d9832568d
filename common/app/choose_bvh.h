// Which builder makes the BVH.
#pragma once

#include "common/app/options.h"

namespace rb {

// That of `--bvh`, or else the one with which the picture should be done soonest.
BvhBuilder choose_bvh(const Lab& lab, const Options& options, const Scene& scene);

// For the heading of a command's output.
std::string describe_bvh(BvhBuilder builder, const Options& options);

}  // namespace rb
