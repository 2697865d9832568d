// From a mesh, whose corners index each attribute separately, to a model with one index for them all.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// The mesh has all its normals, and the scene's materials. `placed_by` has put it into the world.
void add_model(Models& models, const Mesh& mesh, glm::dmat4 placed_by);

}  // namespace rb
