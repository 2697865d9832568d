// Closed meshes of simple shapes, around the origin.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// An image covers each face.
Mesh make_box(glm::dvec3 size);

// A sphere of radius 1, with `slices` slices around y. An image wraps around it like a world map.
Mesh make_sphere(int slices);

// Turns the scene's spheres into meshes, for a rasterizer.
void tessellate_spheres(Scene& scene);

// A ring around y, of 4 * sides * sides triangles. The tube has `sides` sides.
Mesh make_torus(double radius, double tube, int sides);

}  // namespace rb
