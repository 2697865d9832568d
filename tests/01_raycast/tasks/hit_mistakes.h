// The typical mistakes in finding hits: in the sphere test, the loop, the tiles and the tree.
#pragma once

#include <optional>

#include "reference_cpu/01_raycast/reference.h"

namespace rb::raycast {

// `bvh` is there for task 6.
void add_hit_evidence(const Scene& scene, const std::optional<Bvh>& bvh,
                      const std::vector<Ray>& rays, const std::vector<Hit>& hits);

}  // namespace rb::raycast
