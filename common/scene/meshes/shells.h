// The connected pieces of a mesh.
#pragma once

#include <span>
#include <vector>

#include "common/scene/scene.h"

namespace rb {

// Triangles of one material that are joined along their edges, and agree in their winding.
struct Shell {
    std::vector<int> triangles;
    Box bounds;
    double area = 0;
    double rim_length = 0;      // of the edges at which the surface ends
    double volume = 0;          // negative if it is wound inwards
    glm::dvec3 area_vector{0};  // the sum of area * normal, which is 0 if it is closed
};

// The shells that these triangles form. Where their winding is mixed, the minority is flipped.
std::vector<Shell> find_shells(Scene& scene, std::span<const int> triangles);

// Turns a shell inside out.
void flip(Scene& scene, Shell& shell);

}  // namespace rb
