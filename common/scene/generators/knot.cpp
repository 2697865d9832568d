#include "common/scene/generators/knot.h"

#include <algorithm>
#include <cstdint>

#include "common/scene/readers/scene_size.h"

namespace rb {
namespace {

using glm::dvec3;

constexpr double rope_radius = 0.15;
constexpr int strands = 5;
constexpr int twists = 7;
constexpr double groove_depth = 0.12;
constexpr double rings_per_side = 9;  // keeps the triangles about as wide as they are long
constexpr int min_sides = 3;

// A trefoil, for `along` from 0 to 1.
dvec3 axis(double along) {
    const double t = full_turn * along;
    return 0.29 * dvec3(std::sin(t) + 2 * std::sin(2 * t), 2 * std::cos(2 * t) - std::cos(t),
                        std::sin(3 * t));
}

// A point on the rope. `around` runs from 0 to 1 and follows the twist, as the mesh's edges do.
dvec3 rope(double along, double around, bool has_strands) {
    constexpr double step = 1e-4;
    const dvec3 tangent = normalize(axis(along + step) - axis(along - step));
    const dvec3 side = normalize(cross(tangent, dvec3(0, 0, 1)));
    const double angle = full_turn * (around + (has_strands ? twists * along : 0));
    const double groove = has_strands ? groove_depth * std::cos(full_turn * strands * around) : 0;
    const dvec3 outward = std::cos(angle) * side + std::sin(angle) * cross(tangent, side);
    return axis(along) + rope_radius * (1 + groove) * outward;
}

struct Ring {
    int first;
    int size;

    Corner operator[](int i) const { return {first + i % size}; }
};

// Joins two rings with as many triangles as they have corners. They may differ in size.
void stitch(Mesh& mesh, Ring from, Ring to) {
    for (int i = 0, j = 0; i < from.size || j < to.size;) {
        if ((i + 1) * to.size <= (j + 1) * from.size) {
            mesh.faces.push_back({{from[i], from[i + 1], to[j]}});
            ++i;
        } else {
            mesh.faces.push_back({{from[i], to[j + 1], to[j]}});
            ++j;
        }
    }
}

}  // namespace

Mesh make_knot(int triangle_count) {
    require_room_for_triangles(triangle_count);
    // A closed tube has two triangles for each vertex. The vertices are divided among the rings.
    const int vertices = std::max(triangle_count / 2, min_sides * min_sides);
    const int sides = std::max(min_sides, static_cast<int>(std::sqrt(vertices / rings_per_side)));
    const int ring_count = vertices / sides;
    const auto ring = [&](std::int64_t i) {
        const auto first = static_cast<int>(i * vertices / ring_count);
        return Ring{first, static_cast<int>((i + 1) * vertices / ring_count) - first};
    };
    const bool has_strands = sides >= 4 * strands;  // fewer sides cannot draw them

    Mesh mesh;
    for (int i = 0; i < ring_count; ++i) {
        const int size = ring(i).size;
        for (int j = 0; j < size; ++j) {
            mesh.positions.push_back(rope(1.0 * i / ring_count, 1.0 * j / size, has_strands));
        }
        stitch(mesh, ring(i), ring((i + 1) % ring_count));
    }
    mesh.faces.resize(triangle_count, mesh.faces.front());  // an odd count repeats one triangle
    return mesh;
}

}  // namespace rb
