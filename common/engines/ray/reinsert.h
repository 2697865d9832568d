// Improving a finished tree.
#pragma once

#include <vector>

#include "common/engines/ray/bvh.h"

namespace rb {

// Moves subtrees to where the boxes above them have the least area. No path gets more nodes than the limit.
void reinsert_subtrees(std::vector<BvhNode>& nodes, int depth_limit);

}  // namespace rb
