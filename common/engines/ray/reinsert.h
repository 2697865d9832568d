// Optimising a finished BVH by reinsertion.
#pragma once

#include <vector>

#include "common/engines/ray/bvh.h"

namespace rb {

// Moves subtrees to where the boxes above them have the least surface area. No path from the root
// gets more than `depth_limit` nodes.
void reinsert_subtrees(std::vector<BvhNode>& nodes, int depth_limit);

}  // namespace rb
