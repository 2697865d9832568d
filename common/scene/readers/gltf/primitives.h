// A glTF mesh is a list of primitives. Each is a set of triangles with one material.
#pragma once

#include "common/scene/readers/decoded_mesh.h"
#include "common/scene/readers/gltf/document.h"

namespace rb::gltf {

constexpr int max_primitives = 1'000'000;  // those of a mesh count once, however often it is used

// A mesh in the shape that these weights of its morph targets give it.
struct Shape {
    JsonValue mesh;
    std::vector<double> weights;
    std::int64_t copies = 0;  // in the scene
};

// In the space of its mesh.
struct Primitive {
    JsonValue json;
    std::vector<int> corners{};  // three for each triangle
    Attribute positions{};
    Attribute normals{};
    Attribute tangents{};
    Attribute colors{};
    std::array<Attribute, 2> uvs{};

    // The joints that move a vertex, in sets of four, and how much each does.
    std::array<Attribute, 2> joints{};
    std::array<Attribute, 2> weights{};
};

// The primitives of each shape that have triangles. Before it decodes any, it checks that all the
// copies will fit into a scene.
std::vector<std::vector<Primitive>> read_primitives(Document& document,
                                                    const std::vector<Shape>& shapes);

}  // namespace rb::gltf
