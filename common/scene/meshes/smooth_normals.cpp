#include "common/scene/meshes/smooth_normals.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace rb {
namespace {

// 55 degrees: an eight-sided tube is round, and a six-sided nut is not.
constexpr float crease_cosine = 0.5736F;

// Each corner looks at no more neighbours than about this, so that a fan of a million triangles
// takes linear time.
constexpr std::size_t max_neighbors = 128;

// For each position, the faces that meet there.
class FacesAround {
public:
    explicit FacesAround(const Mesh& mesh)
        : starts_(mesh.positions.size() + 1), faces_(3 * mesh.faces.size()) {
        for (const Face& face : mesh.faces) {
            for (const Corner& corner : face.corners) {
                ++starts_[corner.position];
            }
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
            for (const Corner& corner : mesh.faces[face].corners) {
                faces_[--starts_[corner.position]] = static_cast<int>(face);
            }
        }
    }

    std::span<const int> operator[](int position) const {
        return {faces_.data() + starts_[position], faces_.data() + starts_[position + 1]};
    }

private:
    std::vector<int> starts_;
    std::vector<int> faces_;
};

struct Facet {
    vec3 normal;
    float area;
};

// Two faces that agree in their winding run along the edge between them in opposite directions.
bool is_wound_both_ways(const Mesh& mesh, int position, std::span<const int> neighbors) {
    std::vector<int> edges;  // where each leads, and below 0, where each comes from
    for (const int face : neighbors.first(std::min(neighbors.size(), max_neighbors))) {
        const auto& corners = mesh.faces[face].corners;
        const auto at = std::ranges::find(corners, position, &Corner::position) - corners.begin();
        edges.insert(edges.end(),
                     {corners[(at + 1) % 3].position, -1 - corners[(at + 2) % 3].position});
    }
    std::ranges::sort(edges);
    return std::ranges::adjacent_find(edges) != edges.end();
}

// A neighbour that faces the other way is the back of a thin sheet, or else has the wrong winding
// order.
vec3 smooth_normal(const Mesh& mesh, int position, vec3 own, std::span<const int> neighbors,
                   const std::vector<Facet>& facets) {
    vec3 sum(0);
    vec3 opposed(0);
    const std::size_t step = 1 + neighbors.size() / max_neighbors;
    for (std::size_t i = 0; i < neighbors.size(); i += step) {
        const Facet& facet = facets[neighbors[i]];
        if (dot(facet.normal, own) > crease_cosine) sum += facet.area * facet.normal;
        if (dot(facet.normal, own) < -crease_cosine) opposed += facet.area * facet.normal;
    }
    if (opposed != vec3(0) && is_wound_both_ways(mesh, position, neighbors)) sum -= opposed;
    return direction_or(sum, own);
}

}  // namespace

glm::dvec3 twice_area_vector(const Mesh& mesh, const Face& face) {
    const auto position = [&](int i) { return mesh.positions[face.corners[i].position]; };
    return cross(position(1) - position(0), position(2) - position(0));
}

vec3 face_normal(const Mesh& mesh, const Face& face) {
    return direction_or(twice_area_vector(mesh, face), vec3(0));
}

void add_missing_normals(Mesh& mesh) {
    const FacesAround faces_around(mesh);
    std::vector<Facet> facets(mesh.faces.size());
    std::ranges::transform(mesh.faces, facets.begin(), [&](const Face& face) {
        const auto area = static_cast<float>(length(twice_area_vector(mesh, face)) / 2);
        return Facet{face_normal(mesh, face), area};
    });

    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (Corner& corner : mesh.faces[face].corners) {
            if (corner.normal != Corner::no_normal && mesh.normals[corner.normal] != vec3(0)) {
                continue;
            }
            corner.normal = static_cast<int>(mesh.normals.size());
            mesh.normals.push_back(smooth_normal(mesh, corner.position, facets[face].normal,
                                                 faces_around[corner.position], facets));
        }
    }
}

}  // namespace rb
