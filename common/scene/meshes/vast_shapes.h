// Shapes that are far larger than what the camera looks at, such as an endless floor.
//
// The rounding error of a hit grows with the size of the primitive that was hit. On a floor of a million
// units, it is larger than a person. So such shapes are cut into triangles that get smaller towards the
// camera's target.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// Bisects the mesh's vast faces. It is in world space, and has all its normals.
void cut_vast_faces(Mesh& mesh, const Camera& camera);

// Turns each of the scene's vast spheres into such triangles.
void cut_vast_spheres(Scene& scene);

}  // namespace rb
