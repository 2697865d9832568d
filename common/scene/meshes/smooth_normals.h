// Normals for meshes that come without them.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// A vector along the face's normal, whose length is twice the face's area.
glm::dvec3 twice_area_vector(const Mesh& mesh, const Face& face);

// The unit normal, or zero for a face without area.
vec3 face_normal(const Mesh& mesh, const Face& face);

// Gives each corner that has no normal, or a zero one, the mean of the faces around it. Faces
// beyond a crease are left out, so that the edges of a box stay sharp.
void add_missing_normals(Mesh& mesh);

}  // namespace rb
