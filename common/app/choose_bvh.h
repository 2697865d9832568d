// Which builder makes the BVH.
#pragma once

#include "common/app/options.h"

namespace rb {

// The builder with the lowest estimated time for building plus tracing.
BvhBuilder fastest_builder_on_gpu(double primitives, double rays, Backend backend);

// The builder that `--bvh` names, or else the one that should finish the picture first.
BvhBuilder choose_bvh(const Lab& lab, const Options& options, const Scene& scene);

// For the heading of a command's output.
std::string describe_bvh(BvhBuilder builder, const Options& options);

}  // namespace rb
