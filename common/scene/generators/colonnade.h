// A row of fluted columns that carry round arches.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// It runs along x, with its middle at the origin, and stands on y = 0.
struct Colonnade {
    int columns = 4;
    double spacing = 3;
    double height = 4;    // of a column; the arches rise by half a spacing more
    double radius = 0.3;  // of a shaft, at its foot
};

// A column's plinth and capital are this many of its radii wide, and together need this many radii
// of height.
constexpr double column_width = 3;
constexpr double min_column_height = 4;

Mesh make_colonnade(const Colonnade& colonnade);

}  // namespace rb
