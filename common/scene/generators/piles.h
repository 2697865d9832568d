// A pile is many copies of one face. Only the first can be seen, but no BVH can separate them, and
// every ray and pixel would pay for all.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// Keeps the first face of each pile, and returns how many were removed. Faces that are merely
// doubled stay.
int remove_repeated_faces(Mesh& mesh);

}  // namespace rb
