#include "common/scene/meshes/index_mesh.h"

namespace rb {
namespace {

// Corners at one position share a vertex, unless a crease or a seam of the texture separates them.
class Vertices {
public:
    Vertices(Models& models, const Mesh& mesh, const glm::dmat4& model_matrix)
        : models_(models),
          mesh_(mesh),
          to_model_(inverse(model_matrix)),
          normal_to_model_(transpose(glm::dmat3(model_matrix))),
          first_(static_cast<int>(models.positions.size())),
          latest_(mesh.positions.size(), none) {}

    int at(const Corner& corner) {
        const vec3 normal = direction_or(normal_to_model_ * mesh_.normals[corner.normal], vec3(0));
        const vec2 uv = mesh_.uv_of(corner);
        int& latest = latest_[corner.position];
        int vertex = latest;
        for (int tries = 0; vertex != none && tries < max_tries; ++tries) {
            if (models_.normals[vertex] == normal && models_.uvs[vertex] == uv) return vertex;
            vertex = earlier_[vertex - first_];
        }
        earlier_.push_back(latest);
        latest = static_cast<int>(models_.positions.size());
        models_.positions.emplace_back(to_model_ * glm::dvec4(mesh_.positions[corner.position], 1));
        models_.normals.push_back(normal);
        models_.colors.push_back(mesh_.colors.empty() ? Rgb(1) : mesh_.colors[corner.position]);
        models_.uvs.push_back(uv);
        models_.objects.push_back(static_cast<int>(models_.model_matrices.size()));
        return latest;
    }

private:
    static constexpr int none = -1;
    static constexpr int max_tries = 16;  // so that the tip of a cone takes linear time

    Models& models_;
    const Mesh& mesh_;
    glm::dmat4 to_model_;
    mat3 normal_to_model_;
    int first_;
    std::vector<int> latest_;   // for each of the mesh's positions
    std::vector<int> earlier_;  // for each new vertex, the one before it at the same position
};

}  // namespace

void add_model(Models& models, const Mesh& mesh, glm::dmat4 placed_by) {
    if (mesh.faces.empty()) return;

    // A model that was brought in from far away keeps its world positions, where floats are precise
    // enough for its shape.
    const glm::dvec3 sample = mesh.positions[mesh.faces[0].corners[0].position];
    if (distance(sample, glm::dvec3(placed_by[3])) > 2 * length(sample)) {
        placed_by[3] = {0, 0, 0, 1};
    }
    Vertices vertices(models, mesh, placed_by);
    for (const auto& [corners, material] : mesh.faces) {
        models.faces.push_back(
            {vertices.at(corners[0]), vertices.at(corners[1]), vertices.at(corners[2]), material});
        for (const Corner& corner : corners) {
            models.bounds.add(vec3(mesh.positions[corner.position]));
        }
    }
    models.model_matrices.emplace_back(placed_by);
}

}  // namespace rb
