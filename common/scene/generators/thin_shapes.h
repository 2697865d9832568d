// Shapes that are finer than a pixel, and so show what anti-aliasing does.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// A disc of radius 1 around the origin that faces +z, with every second wedge left out.
Mesh make_fan(int spokes);

// A line along which wires end at even steps. Its ends may be one point.
struct Rail {
    glm::dvec3 first;
    glm::dvec3 last;
};

// Straight, round wires from one rail to the other. Their ends are open.
Mesh make_wires(const Rail& from, const Rail& to, int count, double radius);

}  // namespace rb
