// A triangle mesh with shared corners, on its way from a file or a generator into a scene.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "common/scene/readers/material_source.h"
#include "common/scene/scene.h"
#include "common/system/files.h"

namespace rb {

constexpr double full_turn = 2 * std::numbers::pi;

struct Corner {
    static constexpr int no_normal = -1;
    static constexpr int no_uv = -1;

    int position;
    int normal = no_normal;
    int uv = no_uv;
};

struct Face {
    std::array<Corner, 3> corners;
    int material = 0;
};

struct Mesh {
    std::vector<glm::dvec3> positions;  // doubles, until a far-off model has been moved into place
    std::vector<vec3> normals;
    std::vector<vec2> uvs;
    std::vector<Face> faces;
    std::vector<MaterialSource> materials{MaterialSource{}};

    // Each of these has one element for each position, or none.
    std::vector<Rgb> colors;
    std::vector<float> alphas;
    std::vector<vec2> second_uvs;
    std::vector<vec4> tangents;  // as in TriangleTangents

    vec2 uv_of(const Corner& corner) const {
        return uvs.empty() || corner.uv == Corner::no_uv ? vec2(0) : uvs[corner.uv];
    }
};

// How a mesh enters a scene. It is scaled, turned about x, y and z, and then moved.
struct Placement {
    glm::dvec3 scale{1};
    glm::dvec3 rotate_degrees{0};
    glm::dvec3 translate{0};
    bool flat_normals = false;
    std::optional<int> material{};  // of the scene, in place of the mesh's own
    bool is_seen_whole = false;     // the scene's camera is yet to be fitted to it

    double mean_scale() const { return std::cbrt(std::abs(scale.x * scale.y * scale.z)); }
};

glm::dmat4 matrix_of(const Placement& placement);

// About x, then y, then z.
glm::dmat3 rotation(glm::dvec3 degrees);

// Two faces, which an image covers with its right along edge_u and its top along edge_v.
void add_quad(Mesh& mesh, glm::dvec3 corner, glm::dvec3 edge_u, glm::dvec3 edge_v);

// `model`, scaled and moved so that it is as large as `other`, and stands where that does.
Mesh in_place_of(const Mesh& other, Mesh model);

void add_mesh(Scene& scene, Mesh mesh, const Placement& placement);

}  // namespace rb
