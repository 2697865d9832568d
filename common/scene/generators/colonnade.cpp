#include "common/scene/generators/colonnade.h"

#include <functional>

namespace rb {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double half_turn = std::numbers::pi;
constexpr int flutes = 16;
constexpr int round_sides = 20;
constexpr int arch_steps = 16;  // a multiple of 4, so that one ends at each corner of the wall

// Points of (distance from the axis, height), from the bottom up.
using Profile = std::vector<dvec2>;

// A surface over rings of points. Seen from its front, a ring runs to the right, and the next lies
// above.
void add_tube(Mesh& mesh, int rings, int sides,
              const std::function<dvec3(int ring, int side)>& point) {
    const int first = static_cast<int>(mesh.positions.size());
    const auto corner = [&](int ring, int side) {
        return Corner{first + ring * sides + side % sides};
    };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            mesh.positions.push_back(point(ring, side));
            if (ring == 0) continue;
            mesh.faces.push_back(
                {{corner(ring - 1, side), corner(ring - 1, side + 1), corner(ring, side + 1)}});
            mesh.faces.push_back(
                {{corner(ring - 1, side), corner(ring, side + 1), corner(ring, side)}});
        }
    }
}

// A surface of revolution: a profile, turned about the vertical through `foot`. Two of every three
// sides lie `groove` deep.
void add_turned(Mesh& mesh, dvec3 foot, double scale, const Profile& profile, int sides,
                double groove = 0) {
    add_tube(mesh, static_cast<int>(profile.size()), sides, [&](int ring, int side) {
        const double angle = (2 * side + 1) * half_turn / sides;
        const double out = profile[ring].x * (side % 3 == 0 ? 1 : 1 - groove);
        return foot + scale * dvec3(out * std::sin(angle), profile[ring].y, out * std::cos(angle));
    });
}

// Its profiles are in units of the column's radius.
void add_column(Mesh& mesh, double x, const Colonnade& row) {
    constexpr double corner = column_width / std::numbers::sqrt2;
    const dvec3 foot(x, 0, 0);
    const dvec3 head(x, row.height, 0);
    const double top = row.height / row.radius;
    add_turned(mesh, foot, row.radius, {{corner, 0}, {corner, 0.55}, {0, 0.55}}, 4);
    add_turned(mesh, foot, row.radius,
               {{1.3, 0.55},
                {1.43, 0.68},
                {1.4, 0.85},
                {1.15, 0.95},
                {1.22, 1.1},
                {1.15, 1.25},
                {0.8, 1.3}},
               round_sides);
    add_turned(mesh, foot, row.radius, {{1, 1.25}, {0.98, 0.4 * top}, {0.84, top - 1.45}},
               3 * flutes, 0.1);
    add_turned(mesh, head, row.radius,
               {{0.7, -1.6},
                {0.98, -1.55},
                {0.98, -1.4},
                {0.88, -1.3},
                {0.98, -0.95},
                {1.3, -0.65},
                {1.42, -0.45}},
               round_sides);
    add_turned(mesh, head, row.radius, {{0, -0.45}, {corner, -0.45}, {corner, 0}, {0, 0}}, 4);
}

// The wall between the axes of two columns. It is a tube around the opening, with a raised rim.
void add_arch(Mesh& mesh, double x, const Colonnade& row) {
    const double half_span = row.spacing / 2;
    const double thick = 0.9 * row.radius;
    const double opening = half_span - row.radius;
    // Each point of its cross section, as (distance from the arch's centre, z). 0 is the wall's edge.
    const Profile section{{opening, 1.2 * thick},
                          {opening, -1.2 * thick},
                          {half_span - 0.1 * thick, -1.2 * thick},
                          {half_span, -thick},
                          {0, -thick},
                          {0, thick},
                          {half_span, thick},
                          {half_span - 0.1 * thick, 1.2 * thick}};
    add_tube(mesh, arch_steps + 1, static_cast<int>(section.size()), [&](int step, int side) {
        const dvec2 way(std::cos(half_turn * step / arch_steps),
                        std::sin(half_turn * step / arch_steps));
        const double to_edge = half_span / std::max(std::abs(way.x), way.y);
        const dvec2 point = way * (section[side].x == 0 ? to_edge : section[side].x);
        return dvec3(x + point.x, row.height + point.y, -section[side].y);
    });
}

}  // namespace

Mesh make_colonnade(const Colonnade& colonnade) {
    Mesh mesh;
    for (int i = 0; i < colonnade.columns; ++i) {
        const double x = (i - (colonnade.columns - 1) / 2.0) * colonnade.spacing;
        if (i > 0) add_arch(mesh, x - colonnade.spacing / 2, colonnade);
        add_column(mesh, x, colonnade);
    }
    return mesh;
}

}  // namespace rb
