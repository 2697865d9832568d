// A scene's shapes in the form that a rasterizer takes: indexed triangles that share their
// vertices, with each vertex in object space.
#pragma once

#include <vector>

#include "common/math/box.h"

namespace rb {

// Its front is the side from which the vertices a, b and c run counter-clockwise.
struct alignas(16) IndexedFace {
    int a, b, c;
    int material;
};

struct Models {
    // Vertex attributes: each array has one element for every vertex.
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<Rgb> colors;
    std::vector<vec2> uvs;
    std::vector<int> objects;

    std::vector<mat4> model_matrices;  // for each object, from object space to world space
    std::vector<IndexedFace> faces;    // face i is primitive i
    Box bounds;                        // in world space
};

}  // namespace rb
