// A generated mesh of any size: a twisted rope, tied in a trefoil knot.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

constexpr int max_knot_triangles = 20'000'000;

// Exactly `triangle_count` triangles, within about 1 of the origin and facing +z. The surface is
// closed from 18 triangles on.
Mesh make_knot(int triangle_count);

}  // namespace rb
