// Cutting polygons into triangles.
#pragma once

#include <span>

#include "common/scene/meshes/mesh.h"

namespace rb {

// Adds n - 2 faces for a polygon of n >= 3 corners, convex or not, and keeps its winding. A convex
// polygon becomes a fan around its first corner.
void add_polygon(Mesh& mesh, std::span<const Corner> corners, int material);

struct Polygon {
    std::span<const Corner> corners;
    int material;
};

// The same for each, in order. A polygon and its reversed twin, which together make a two-sided sheet,
// are cut along the same diagonals. Their triangles are then twins too.
void add_polygons(Mesh& mesh, std::span<const Polygon> polygons);

}  // namespace rb
