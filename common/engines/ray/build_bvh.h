// Building a BVH on the host.
#pragma once

#include <vector>

#include "common/engines/ray/builders.h"
#include "common/engines/ray/bvh.h"
#include "common/scene/scene.h"

namespace rb {

struct Bvh {
    std::vector<BvhNode> nodes;
    std::vector<BvhPrimitive> primitives;
};

// Uses all cores, and gives the same tree on any number of them. `kind` must not be
// BvhBuilder::fast.
Bvh build_bvh(const Scene& scene, BvhBuilder kind = BvhBuilder::best,
              int depth_limit = max_bvh_depth);

}  // namespace rb
