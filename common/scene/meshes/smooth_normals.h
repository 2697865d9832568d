// Normals for meshes that come without them.
#pragma once

#include <span>

#include "common/scene/meshes/mesh.h"

namespace rb {

// A vector along the face's normal, whose length is twice the face's area.
glm::dvec3 twice_area_vector(const Mesh& mesh, const Face& face);

// The unit normal, or zero for a face without area.
vec3 face_normal(const Mesh& mesh, const Face& face);

// Gives each corner that has no normal, or a zero one, the mean of the faces around it. Faces
// beyond a crease are left out, so that the edges of a box stay sharp.
void add_missing_normals(Mesh& mesh);

bool lacks_normals(const Mesh& mesh);

// The same, with a smoothing group for each face in place of the creases. A corner gets the mean of
// the faces of its group that meet there, at any angle. The faces of `flat_group` stay flat.
constexpr int flat_group = 0;
void add_normals_by_group(Mesh& mesh, std::span<const int> groups);

}  // namespace rb
