// Polygons of any shape keep their area and their winding when they are cut into triangles.
#include <algorithm>

#include "common/scene/meshes/polygon.h"
#include "common/scene/meshes/smooth_normals.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"

namespace rb {
namespace {

using Outline = std::vector<glm::dvec2>;

double area_of(const Outline& outline) {
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        area += (outline[i].x * next.y - outline[i].y * next.x) / 2;
    }
    return area;
}

// From any first corner and in either direction, and every other time turned and moved far away.
void check_cut(Outline outline, int seed) {
    Dice dice(seed);
    const auto first =
        static_cast<int>(dice.between(0, 0.999F) * static_cast<float>(outline.size()));
    std::ranges::rotate(outline, outline.begin() + first);
    if (dice.between(0, 1) < 0.5F) std::ranges::reverse(outline);
    const glm::dmat3 turn = seed % 2 == 0 ? glm::dmat3(1) : rotation(dice.point(180));
    const glm::dvec3 shift = seed % 2 == 0 ? vec3(0) : dice.point(1e4F);

    Mesh mesh;
    std::vector<Corner> corners;
    for (const glm::dvec2 point : outline) {
        corners.push_back({static_cast<int>(corners.size())});
        mesh.positions.push_back(turn * glm::dvec3(point, 0) + shift);
    }
    add_polygon(mesh, corners, 0);

    // The signed areas always add up. One that overlaps, or faces backwards, adds to this.
    double area = 0;
    for (const Face& face : mesh.faces) {
        area += length(twice_area_vector(mesh, face)) / 2;
    }
    CAPTURE(seed);
    CHECK(mesh.faces.size() == outline.size() - 2);
    CHECK(std::abs(area / std::abs(area_of(outline)) - 1) < 1e-6);
}

Outline star(int count, float least_radius, int seed) {
    Dice dice(seed);
    Outline outline;
    for (int i = 0; i < count; ++i) {
        const double angle = full_turn * i / count;
        outline.push_back(double{dice.between(least_radius, 1)} *
                          glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    return outline;
}

// Of whole numbers, with many corners in line and some repeated.
Outline skyline(int seed) {
    Dice dice(seed);
    constexpr int width = 12;
    Outline outline{{0, 0}, {width, 0}};
    for (int x = width; x > 0; --x) {
        const double height = std::floor(dice.between(1, 4));
        outline.insert(outline.end(), {{x, height}, {x - 1, height}});
    }
    return outline;
}

TEST_CASE("a star keeps its area", "[polygons]") {
    for (int seed = 0; seed < 300; ++seed) {
        check_cut(star(4 + seed % 40, 0.05F, seed), seed);
    }
}

TEST_CASE("corners in line, and repeated ones, change nothing", "[polygons]") {
    for (int seed = 0; seed < 300; ++seed) {
        check_cut(skyline(seed), seed);
    }
}

TEST_CASE("a hole that a slit joins to the rim stays open", "[polygons]") {
    for (int seed = 0; seed < 300; ++seed) {
        Outline outline = star(8 + seed % 9, 0.8F, seed);
        const Outline hole = star(3 + seed % 7, 0.5F, seed + 1);
        outline.insert(outline.end(), {outline.front(), 0.5 * hole.front()});
        for (auto i = std::ssize(hole) - 1; i >= 0; --i) {
            outline.push_back(0.5 * hole[i]);
        }
        check_cut(outline, seed);
    }
}

TEST_CASE("a coastline of 50,000 corners keeps its area", "[polygons]") {
    check_cut(star(50000, 0.999F, 1), 1);
}

// In quadratic time, each of these would take a minute.
TEST_CASE("a spiral and a comb of 40,000 corners keep their area", "[polygons]") {
    constexpr int count = 40000;
    Outline spiral(count);
    for (int i = 0; i < count / 2; ++i) {
        const double turns = i / 100.0;
        const glm::dvec2 direction(std::cos(full_turn * turns), std::sin(full_turn * turns));
        spiral[i] = (1.5 + turns) * direction;
        spiral[count - 1 - i] = (1 + turns) * direction;
    }
    check_cut(spiral, 1);

    Outline comb{{-1, count / 2}, {-1, 0}};
    for (int y = 0; y < count / 2; y += 2) {
        comb.insert(comb.end(), {{100, y}, {100, y + 1}, {0, y + 1}, {0, y + 2}});
    }
    check_cut(comb, 2);
}

TEST_CASE("a polygon and its reversed twin are cut into twin triangles", "[polygons]") {
    for (int seed = 0; seed < 40; ++seed) {
        const int count = 4 + seed % 8;
        Mesh mesh;
        std::vector<Corner> front;
        std::vector<Corner> back;  // with positions of its own
        for (const glm::dvec2 point : star(count, seed < 8 ? 0.99F : 0.2F, seed)) {
            front.push_back({static_cast<int>(mesh.positions.size())});
            back.insert(back.begin(), {front.back().position + 1});
            mesh.positions.insert(mesh.positions.end(), 2, {point, 0});
        }
        std::ranges::rotate(back, back.begin() + seed % count);
        add_polygons(mesh, std::vector<Polygon>{{front, 0}, {back, 1}});
        for (int i = 0; i < count - 2; ++i) {
            const auto& [a, b, c] = mesh.faces[i].corners;
            const auto& [d, e, f] = mesh.faces[count - 2 + i].corners;
            CHECK(glm::ivec3(a.position, b.position, c.position) + 1 ==
                  glm::ivec3(d.position, f.position, e.position));
        }
    }
}

}  // namespace
}  // namespace rb
