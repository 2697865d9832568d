// Linear blend skinning: a skinned vertex follows a weighted mean of the transforms of some nodes,
// its joints.
#pragma once

#include "common/scene/readers/gltf/nodes.h"
#include "common/scene/readers/gltf/primitives.h"

namespace rb::gltf {

// For each joint, the transform from the mesh's space to the world's.
using Pose = std::vector<glm::dmat4>;

// The pose in which the nodes are before any animation.
Pose rest_pose(Document& document, const Hierarchy& hierarchy, const JsonValue& skin);

// The transform of one vertex, or nothing if no joint moves it.
std::optional<glm::dmat4> blend_joints(const Pose& pose, const Primitive& primitive,
                                       std::size_t vertex);

}  // namespace rb::gltf
