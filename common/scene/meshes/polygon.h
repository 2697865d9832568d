// Cutting polygons into triangles.
#pragma once

#include <vector>

#include "common/scene/meshes/mesh.h"

namespace rb {

// Adds n - 2 faces for a polygon of n >= 3 corners, convex or not, and keeps its winding. A convex
// polygon becomes a fan around its first corner.
void add_polygon(Mesh& mesh, std::vector<Corner> corners, int material);

}  // namespace rb
