#include "common/scene/readers/gltf/geometry.h"

#include <algorithm>

#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/gltf/primitives.h"
#include "common/scene/readers/gltf/skin.h"

namespace rb::gltf {
namespace {

using glm::dmat3;
using glm::dmat4;
using glm::dvec3;

// A node that shows a mesh.
struct MeshNode {
    int node;
    std::size_t shape;
    std::vector<dmat4> copies;  // from the mesh's space to the world's
};

std::vector<double> morph_weights(const JsonValue& mesh_or_node) {
    std::vector<double> weights;
    for (const JsonValue& weight : list_of(mesh_or_node, "weights")) {
        weights.push_back(weight.number());
    }
    return weights;
}

// Nodes share a mesh's shape, which is decoded once, unless they have morph weights of their own.
std::vector<MeshNode> list_mesh_nodes(Document& document, const Hierarchy& hierarchy,
                                      std::vector<Shape>& shapes) {
    std::vector<MeshNode> mesh_nodes;
    std::map<std::pair<int, std::vector<double>>, std::size_t> known_shapes;
    std::int64_t instance_count = 0;
    for (const int node : hierarchy.scene) {
        const JsonValue& json = document.nodes[node];
        if (!json.find("mesh")) continue;

        // Only its joints place a skinned mesh.
        const dmat4 to_world = json.find("skin") ? dmat4(1) : hierarchy.to_world[node];
        std::vector<dmat4> copies = read_instances(document, json, instance_count);
        for (dmat4& copy : copies) {
            copy = to_world * copy;
        }
        std::erase_if(copies, hides);
        if (copies.empty()) continue;

        const int mesh = index_in(document.meshes, json["mesh"]);
        const std::vector<double> weights = morph_weights(json);
        const auto [known, is_new] = known_shapes.try_emplace({mesh, weights}, shapes.size());
        if (is_new) {
            const JsonValue& source = document.meshes[mesh];
            shapes.push_back({source, weights.empty() ? morph_weights(source) : weights});
        }
        shapes[known->second].copies += std::ssize(copies);
        mesh_nodes.push_back({node, known->second, std::move(copies)});
    }
    return mesh_nodes;
}

// It is normalised as doubles, because a transform may take it beyond the range of a float.
vec3 unit_or_zero(dvec3 vector) {
    const double size = length(vector);
    return std::isnormal(size) ? vec3(vector / size) : vec3(0);
}

bool mirrors(const dmat4& transform) {
    return determinant(dmat3(transform)) < 0;
}

// Sets an attribute of the newest vertex. The earlier ones that lack it get `filler`.
template <class Value>
void set_newest(const Mesh& mesh, std::vector<Value>& values, Value value, Value filler) {
    values.resize(mesh.positions.size(), filler);
    values.back() = value;
}

// A vertex's normal and texture coordinates have the index of its position.
void add_vertex(Mesh& mesh, const Primitive& primitive, std::size_t i, const dmat4& to_world) {
    const dvec3 position = to_world * glm::dvec4(vec3(primitive.positions[i]), 1);
    if (!is_finite(vec4(position, 1))) {
        primitive.json.fail("a vertex's position in the scene is not a finite number");
    }
    mesh.positions.push_back(position);
    mesh.normals.push_back(primitive.normals.empty() ? vec3(0)
                                                     : unit_or_zero(normal_matrix(to_world) *
                                                                    dvec3(primitive.normals[i])));
    // Without normals, glTF says to ignore the tangents.
    if (!primitive.tangents.empty() && !primitive.normals.empty()) {
        const vec4 tangent = primitive.tangents[i];
        const float handedness = (tangent.w < 0) != mirrors(to_world) ? -1 : 1;
        set_newest(mesh, mesh.tangents,
                   vec4(unit_or_zero(dmat3(to_world) * dvec3(tangent)), handedness), vec4(0));
    }
    if (!primitive.colors.empty()) {
        const vec4 color = clamp(primitive.colors[i], 0.0F, 1.0F);
        set_newest(mesh, mesh.colors, Rgb(color), Rgb(1));
        if (color.a < 1) set_newest(mesh, mesh.alphas, color.a, 1.0F);
    }
    const auto& [uvs, second_uvs] = primitive.uvs;
    if (!uvs.empty()) set_newest(mesh, mesh.uvs, vec2(uvs[i]), vec2(0));
    if (!second_uvs.empty()) set_newest(mesh, mesh.second_uvs, vec2(second_uvs[i]), vec2(0));
}

void add_primitive(Mesh& mesh, const Primitive& primitive, int material, const dmat4& to_world,
                   const Pose& pose) {
    const auto transform_of = [&](std::size_t vertex) {
        const std::optional<dmat4> skinning = blend_joints(pose, primitive, vertex);
        return skinning ? to_world * *skinning : to_world;
    };
    const int first = static_cast<int>(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        add_vertex(mesh, primitive, vertex, transform_of(vertex));
    }
    const auto corner = [&](std::size_t i) {
        const int vertex = first + primitive.corners[i];
        return Corner{vertex, vertex, primitive.uvs[0].empty() ? Corner::no_uv : vertex};
    };
    // Mirroring reverses the winding order. Restore it, so that the front stays the front.
    const bool is_mirrored = mirrors(transform_of(0));
    for (std::size_t i = 0; i < primitive.corners.size(); i += 3) {
        Face face{{corner(i), corner(i + 1), corner(i + 2)}, material};
        if (is_mirrored) std::swap(face.corners[1], face.corners[2]);
        mesh.faces.push_back(face);
    }
}

// Gives the attributes that only some primitives have their full length.
void fill_attributes(Mesh& mesh) {
    const auto fill = [&](auto& values, auto filler) {
        if (!values.empty()) values.resize(mesh.positions.size(), filler);
    };
    fill(mesh.colors, Rgb(1));
    fill(mesh.alphas, 1.0F);
    fill(mesh.second_uvs, vec2(0));
    fill(mesh.tangents, vec4(0));
}

// In glTF, a face without normals is flat.
void add_flat_normals(Mesh& mesh) {
    for (Face& face : mesh.faces) {
        const auto lacks_normal = [&](Corner corner) {
            return mesh.normals[corner.normal] == vec3(0);
        };
        if (std::ranges::none_of(face.corners, lacks_normal)) continue;
        for (Corner& corner : face.corners) {
            corner.normal = static_cast<int>(mesh.normals.size());
        }
        mesh.normals.push_back(face_normal(mesh, face));
    }
}

}  // namespace

Mesh read_geometry(Document& document, const Hierarchy& hierarchy) {
    std::vector<Shape> shapes;
    const std::vector<MeshNode> mesh_nodes = list_mesh_nodes(document, hierarchy, shapes);
    const std::vector<std::vector<Primitive>> primitives = read_primitives(document, shapes);
    const JsonList materials = list_of(document.root, "materials");
    std::vector<Pose> poses;
    for (const JsonValue& skin : list_of(document.root, "skins")) {
        poses.push_back(rest_pose(document, hierarchy, skin));
    }

    Mesh mesh;
    const Pose no_pose;
    for (const auto& [node, shape, copies] : mesh_nodes) {
        const std::optional<JsonValue> skin = document.nodes[node].find("skin");
        const Pose& pose = skin ? item_in(poses, *skin) : no_pose;
        for (const Primitive& primitive : primitives[shape]) {
            const std::optional<JsonValue> chosen = primitive.json.find("material");
            const int material = chosen ? index_in(materials, *chosen) : std::ssize(materials);
            for (const dmat4& to_world : copies) {
                add_primitive(mesh, primitive, material, to_world, pose);
            }
        }
    }
    fill_attributes(mesh);
    add_flat_normals(mesh);
    return mesh;
}

}  // namespace rb::gltf
