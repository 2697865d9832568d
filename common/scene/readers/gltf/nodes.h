// The node hierarchy. It says where each mesh, light and camera is.
#pragma once

#include "common/scene/readers/gltf/document.h"

namespace rb::gltf {

constexpr int max_nodes = 1'000'000;      // at any depth
constexpr int max_instances = 1'000'000;  // of EXT_mesh_gpu_instancing, in the whole scene

struct Hierarchy {
    std::vector<glm::dmat4> to_world;  // of every node in the file
    std::vector<int> scene;            // the nodes of the scene that is shown, parents first
};

// The scene is the file's default, or else its first. A file without scenes shows all its nodes.
Hierarchy read_hierarchy(const Document& document);

// The transforms of the copies of a node's mesh, within the node. Without EXT_mesh_gpu_instancing
// there is one. `instance_count` is that of the scene so far, and grows.
std::vector<glm::dmat4> read_instances(Document& document, const JsonValue& node,
                                       std::int64_t& instance_count);

// The inverse transpose up to a positive factor. Unlike that, it exists for a flattened mesh too.
// It is zero if the transform leaves no area, which is how glTF hides a node.
glm::dmat3 normal_matrix(const glm::dmat3& linear);

inline bool hides(const glm::dmat4& transform) {
    return normal_matrix(transform) == glm::dmat3(0);
}

}  // namespace rb::gltf
