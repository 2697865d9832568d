// A k-d tree of points in the plane. It tells whether a triangle holds any, without looking at them all.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/math/vector.h"

namespace rb {

// Positive where the path from a over b to c turns left.
inline double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

class PointTree {
public:
    using Corners = std::array<glm::dvec2, 3>;  // of a triangle, counter-clockwise

    PointTree() = default;

    // Holds those of the points whose indices are `chosen`.
    PointTree(std::span<const glm::dvec2> points, std::span<const int> chosen);

    // The triangle's edges count as inside it, and its corners do not.
    bool has_point_in(const Corners& triangle) const { return search(nodes_, triangle); }

    // A point that the tree does not hold is ignored.
    void remove(int index);

private:
    // A subtree is a span of nodes. Its root is in the middle, between its two children.
    struct Node {
        glm::dvec2 point;
        int index;
        bool is_removed = false;
        glm::dvec2 low{};  // the bounding box of what is left in the subtree
        glm::dvec2 high{};
    };

    static void build(std::span<Node> tree);
    static void fit_box(std::span<Node> tree);
    static void remove_from(std::span<Node> tree, std::size_t slot);
    static bool search(std::span<const Node> tree, const Corners& triangle);

    std::vector<Node> nodes_;
    std::vector<int> slots_;  // for each point, its place among the nodes, or -1
};

}  // namespace rb
