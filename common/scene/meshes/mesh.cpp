#include "common/scene/meshes/mesh.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "common/scene/meshes/index_mesh.h"
#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/meshes/vast_shapes.h"
#include "common/scene/readers/scene_size.h"
#include "common/system/errors.h"

namespace rb {
namespace {

void move_into_place(Mesh& mesh, const Placement& placement) {
    const glm::dmat3 linear(matrix_of(placement));
    for (glm::dvec3& position : mesh.positions) {
        position = linear * position + placement.translate;
    }
    for (const Face& face : mesh.faces) {  // an unused vertex may lie anywhere
        for (const Corner& corner : face.corners) {
            if (largest_magnitude(mesh.positions[corner.position]) <= farthest_coordinate) continue;
            throw InputError("a mesh reaches beyond the largest coordinate, {:g}",
                             farthest_coordinate);
        }
    }
    // Normals must stay perpendicular to the surface, which takes the inverse transpose.
    const glm::mat3 normal_matrix(glm::transpose(glm::inverse(linear)));
    for (vec3& normal : mesh.normals) {
        normal = direction_or(normal_matrix * normal, vec3(0));
    }
    const bool mirrors = glm::determinant(linear) < 0;
    for (vec4& tangent : mesh.tangents) {
        tangent = {direction_or(mat3(linear) * vec3(tangent), vec3(0)),
                   mirrors ? -tangent.w : tangent.w};
    }
    // Mirroring reverses the winding order. Restore it, so that the front stays the front.
    if (mirrors) {
        for (Face& face : mesh.faces) {
            std::swap(face.corners[1], face.corners[2]);
        }
    }
}

// Only those that a face uses. An image that cannot be read leaves its material plain, as a missing
// one does.
void add_materials(Scene& scene, Mesh& mesh, double scale) {
    constexpr int unused = -1;
    std::vector<int> indices(mesh.materials.size(), unused);
    std::vector<std::string> faults;
    for (Face& face : mesh.faces) {
        int& index = indices[face.material];
        if (index == unused) {
            index = add_material(scene, mesh.materials[face.material], &faults);
            scene.details[index].absorption /= scale;
        }
        face.material = index;
    }
    if (!faults.empty()) {
        warn(fmt::format(
            "{}; using the plain colour{}", faults[0],
            faults.size() > 1 ? fmt::format(", as for {} more", faults.size() - 1) : ""));
    }
}

void use_face_normals(Mesh& mesh) {
    mesh.normals.clear();
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) {
            corner.normal = static_cast<int>(mesh.normals.size());
        }
        mesh.normals.push_back(face_normal(mesh, face));
    }
}

// The arrays that only some triangles need end with the last of those.
void add_attributes(Scene& scene, const Mesh& mesh) {
    // A rasterizer has the colours and the texture coordinates in its vertices, as far as it needs them.
    const bool is_traced = scene.transport != Transport::rasterized;
    std::size_t primitive = scene.triangles.size() + scene.models.faces.size();
    for (const Face& face : mesh.faces) {
        const auto store = [&](auto& array, auto of_corner) {
            array.resize(primitive);
            const auto& [a, b, c] = face.corners;
            array.push_back({of_corner(a), of_corner(b), of_corner(c)});
        };
        const MaterialDetails& details = scene.details[face.material];
        const bool has_map = details.has_map();
        if (has_map ||
            (is_traced && scene.materials[face.material].texture.type == TextureType::image)) {
            store(scene.uvs, [&](const Corner& corner) { return mesh.uv_of(corner); });
        }
        if (has_map && !mesh.second_uvs.empty()) {
            store(scene.second_uvs,
                  [&](const Corner& corner) { return mesh.second_uvs[corner.position]; });
        }
        if (details[Map::normal].exists() && !mesh.tangents.empty()) {
            store(scene.tangents,
                  [&](const Corner& corner) { return mesh.tangents[corner.position]; });
        }
        const bool has_colors = is_traced && !mesh.colors.empty();
        const bool has_alphas = details.alpha_mode != AlphaMode::opaque && !mesh.alphas.empty();
        if (has_colors || has_alphas) {
            store(scene.colors, [&](const Corner& corner) {
                const vec4 color(has_colors ? mesh.colors[corner.position] : Rgb(1),
                                 has_alphas ? mesh.alphas[corner.position] : 1);
                return glm::u16vec4(full_texel * clamp(color, 0.0F, 1.0F) + 0.5F);
            });
        }
        ++primitive;
    }
}

// For ray tracing: each triangle gets its own copy of its vertices, in world space.
void add_triangles(Scene& scene, const Mesh& mesh) {
    MeshRange range{
        {}, static_cast<int>(scene.triangles.size()), static_cast<int>(mesh.faces.size())};
    for (const Face& face : mesh.faces) {
        const auto position = [&](int i) { return vec3(mesh.positions[face.corners[i].position]); };
        const auto normal = [&](int i) { return mesh.normals[face.corners[i].normal]; };
        scene.triangles.push_back({position(0), position(1), position(2)});
        scene.shading.push_back({normal(0), normal(1), normal(2), face.material});
        range.bounds.add(padded(bounds_of(scene.triangles.back())));
    }
    if (range.count > 0) scene.meshes.push_back(range);
}

}  // namespace

glm::dmat4 matrix_of(const Placement& placement) {
    glm::dmat4 matrix = glm::scale(glm::dmat4(rotation(placement.rotate_degrees)), placement.scale);
    matrix[3] = {placement.translate, 1};
    return matrix;
}

glm::dmat3 rotation(glm::dvec3 degrees) {
    const glm::dvec3 angles = glm::radians(degrees);
    glm::dmat4 turn(1);
    turn = glm::rotate(turn, angles.z, {0, 0, 1});
    turn = glm::rotate(turn, angles.y, {0, 1, 0});
    return {glm::rotate(turn, angles.x, {1, 0, 0})};
}

void add_quad(Mesh& mesh, glm::dvec3 corner, glm::dvec3 edge_u, glm::dvec3 edge_v) {
    const auto add = [&](double u, double v) {
        mesh.positions.push_back(corner + u * edge_u + v * edge_v);
        mesh.uvs.emplace_back(u, v);
        return Corner{.position = static_cast<int>(mesh.positions.size()) - 1,
                      .uv = static_cast<int>(mesh.uvs.size()) - 1};
    };
    const std::array corners{add(0, 0), add(1, 0), add(1, 1), add(0, 1)};
    mesh.faces.push_back({{corners[0], corners[1], corners[2]}});
    mesh.faces.push_back({{corners[0], corners[2], corners[3]}});
}

Mesh in_place_of(const Mesh& other, Mesh model) {
    // The middle of the bottom of a mesh's box, and that box's longest side.
    const auto measure = [](const Mesh& mesh) {
        glm::dvec3 low(infinity);
        glm::dvec3 high(-infinity);
        for (const Face& face : mesh.faces) {
            for (const Corner& corner : face.corners) {
                low = min(low, mesh.positions[corner.position]);
                high = max(high, mesh.positions[corner.position]);
            }
        }
        const glm::dvec3 sides = high - low;
        return std::pair(low + sides * glm::dvec3(0.5, 0, 0.5),
                         std::max({sides.x, sides.y, sides.z}));
    };
    const auto [foot, size] = measure(model);
    const auto [new_foot, new_size] = measure(other);
    if (size == 0) throw InputError("all the model's faces lie in one point");
    for (glm::dvec3& position : model.positions) {
        position = new_foot + (position - foot) * (new_size / size);
    }
    return model;
}

void add_mesh(Scene& scene, Mesh mesh, const Placement& placement) {
    require_room_for_triangles(std::ssize(scene.triangles) + std::ssize(scene.models.faces) +
                               std::ssize(mesh.faces));
    move_into_place(mesh, placement);
    if (placement.flat_normals) {
        use_face_normals(mesh);
    } else {
        add_missing_normals(mesh);
    }
    if (!placement.is_seen_whole) cut_vast_faces(mesh, scene.camera);
    if (placement.material) {
        for (Face& face : mesh.faces) {
            face.material = *placement.material;
        }
    } else {
        add_materials(scene, mesh, placement.mean_scale());
    }
    scene.details.resize(scene.materials.size());
    add_attributes(scene, mesh);
    if (scene.transport == Transport::rasterized) {
        add_model(scene.models, mesh, matrix_of(placement));
    } else {
        add_triangles(scene, mesh);
    }
}

}  // namespace rb
