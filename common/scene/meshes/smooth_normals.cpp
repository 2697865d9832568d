#include "common/scene/meshes/smooth_normals.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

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

std::vector<Facet> facets_of(const Mesh& mesh) {
    std::vector<Facet> facets(mesh.faces.size());
    std::ranges::transform(mesh.faces, facets.begin(), [&](const Face& face) {
        const auto area = static_cast<float>(length(twice_area_vector(mesh, face)) / 2);
        return Facet{face_normal(mesh, face), area};
    });
    return facets;
}

bool has_normal(const Mesh& mesh, const Corner& corner) {
    return corner.normal != Corner::no_normal && mesh.normals[corner.normal] != vec3(0);
}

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

// For each position, one of those that have its coordinates: the same one for them all.
std::vector<int> welded(const std::vector<glm::dvec3>& positions) {
    std::vector<int> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(
        order, {}, [&](int i) { return std::tie(positions[i].x, positions[i].y, positions[i].z); });
    std::vector<int> representatives(positions.size());
    for (int latest = order[0]; const int i : order) {
        if (positions[i] != positions[latest]) latest = i;
        representatives[i] = latest;
    }
    return representatives;
}

// The same faces, which share a position if they meet there and are in one group.
Mesh split_by_group(const Mesh& mesh, std::span<const int> groups) {
    const std::vector<int> representatives = welded(mesh.positions);
    Mesh split;
    split.positions = mesh.positions;
    split.faces = mesh.faces;
    std::vector<std::optional<int>> owners(mesh.positions.size());  // the first group to use each
    std::map<std::pair<int, int>, int> copies;                      // for the other groups
    const auto position_for = [&](int position, int group) {
        if (!owners[position]) owners[position] = group;
        if (owners[position] == group) return position;
        const auto [copy, is_new] = copies.try_emplace({position, group}, split.positions.size());
        if (is_new) split.positions.push_back(mesh.positions[position]);
        return copy->second;
    };
    for (std::size_t face = 0; face < split.faces.size(); ++face) {
        for (Corner& corner : split.faces[face].corners) {
            corner.position = position_for(representatives[corner.position], groups[face]);
        }
    }
    return split;
}

// The mean of all the faces around a position, or zero if they disagree on which side is the front.
vec3 mean_normal(const Mesh& mesh, int position, std::span<const int> neighbors) {
    constexpr double rounding = 1e-6;
    if (is_wound_both_ways(mesh, position, neighbors)) return vec3(0);
    glm::dvec3 sum(0);
    double total = 0;
    for (const int face : neighbors) {
        const glm::dvec3 area = twice_area_vector(mesh, mesh.faces[face]);
        sum += area;
        total += length(area);
    }
    return length(sum) > rounding * total ? vec3(normalize(sum)) : vec3(0);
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
    const std::vector<Facet> facets = facets_of(mesh);
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (Corner& corner : mesh.faces[face].corners) {
            if (has_normal(mesh, corner)) continue;
            corner.normal = static_cast<int>(mesh.normals.size());
            mesh.normals.push_back(smooth_normal(mesh, corner.position, facets[face].normal,
                                                 faces_around[corner.position], facets));
        }
    }
}

bool lacks_normals(const Mesh& mesh) {
    return std::ranges::any_of(mesh.faces, [&](const Face& face) {
        return !std::ranges::all_of(face.corners,
                                    [&](const Corner& corner) { return has_normal(mesh, corner); });
    });
}

void add_normals_by_group(Mesh& mesh, std::span<const int> groups) {
    const Mesh split = split_by_group(mesh, groups);
    const FacesAround faces_around(split);
    const std::vector<Facet> facets = facets_of(split);
    std::vector<vec3> means(split.positions.size());
    for (int position = 0; position < std::ssize(means); ++position) {
        means[position] = mean_normal(split, position, faces_around[position]);
    }
    const auto normal_at = [&](std::size_t face, int position) {
        const vec3 own = facets[face].normal;
        if (groups[face] == flat_group) return own;
        if (dot(means[position], own) > 0) return means[position];
        return smooth_normal(split, position, own, faces_around[position], facets);
    };
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (int i = 0; i < 3; ++i) {
            Corner& corner = mesh.faces[face].corners[i];
            if (has_normal(mesh, corner)) continue;
            const vec3 normal = normal_at(face, split.faces[face].corners[i].position);
            if (any(isnan(normal))) continue;  // a face too large for floats, until it is scaled
            corner.normal = static_cast<int>(mesh.normals.size());
            mesh.normals.push_back(normal);
        }
    }
}

}  // namespace rb
