#include "common/scene/generators/thin_shapes.h"

namespace rb {
namespace {

using glm::dvec3;

constexpr int wire_sides = 8;

void add_wire(Mesh& mesh, dvec3 start, dvec3 end, double radius) {
    if (start == end) return;
    const dvec3 along = normalize(end - start);
    const dvec3 side =
        normalize(cross(along, std::abs(along.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0)));
    const int first = static_cast<int>(mesh.normals.size());
    for (int i = 0; i < wire_sides; ++i) {
        const double angle = full_turn * i / wire_sides;
        const dvec3 outward = std::cos(angle) * side + std::sin(angle) * cross(along, side);
        mesh.normals.emplace_back(outward);
        mesh.positions.push_back(start + radius * outward);
        mesh.positions.push_back(end + radius * outward);

        const int here = first + i;
        const int next = first + (i + 1) % wire_sides;
        mesh.faces.push_back({{Corner{2 * here, here}, {2 * next, next}, {2 * next + 1, next}}});
        mesh.faces.push_back(
            {{Corner{2 * here, here}, {2 * next + 1, next}, {2 * here + 1, here}}});
    }
}

}  // namespace

Mesh make_fan(int spokes) {
    Mesh mesh;
    mesh.positions.emplace_back(0);
    for (int edge = 0; edge < 2 * spokes; ++edge) {
        const double angle = full_turn * edge / (2 * spokes);
        mesh.positions.emplace_back(std::cos(angle), std::sin(angle), 0);
        if (edge % 2 == 1) mesh.faces.push_back({{Corner{0}, {edge}, {edge + 1}}});
    }
    return mesh;
}

Mesh make_wires(const Rail& from, const Rail& to, int count, double radius) {
    Mesh mesh;
    for (int i = 0; i < count; ++i) {
        const double fraction = i / std::max(1.0, count - 1.0);
        add_wire(mesh, mix(from.first, from.last, fraction), mix(to.first, to.last, fraction),
                 radius);
    }
    return mesh;
}

}  // namespace rb
