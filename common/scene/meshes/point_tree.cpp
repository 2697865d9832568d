#include "common/scene/meshes/point_tree.h"

#include <algorithm>

namespace rb {
namespace {

using glm::dvec2;

// A box and a triangle are apart if a side of one of them separates them. An empty box meets nothing.
bool meets(dvec2 low, dvec2 high, const PointTree::Corners& triangle) {
    const auto& [a, b, c] = triangle;
    if (any(greaterThan(low, max(a, max(b, c)))) || any(lessThan(high, min(a, min(b, c))))) {
        return false;
    }
    const auto reaches_left_of = [&](dvec2 from, dvec2 to) {
        const dvec2 leftmost(to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y);
        return turn(from, to, leftmost) >= 0;
    };
    const bool is_corner = low == high && (low == a || low == b || low == c);
    return !is_corner && reaches_left_of(a, b) && reaches_left_of(b, c) && reaches_left_of(c, a);
}

}  // namespace

PointTree::PointTree(std::span<const dvec2> points, std::span<const int> chosen)
    : slots_(points.size(), -1) {
    for (const int index : chosen) {
        nodes_.push_back({points[index], index});
    }
    build(nodes_);
    for (int slot = 0; slot < std::ssize(nodes_); ++slot) {
        slots_[nodes_[slot].index] = slot;
    }
}

void PointTree::remove(int index) {
    if (slots_[index] >= 0) remove_from(nodes_, slots_[index]);
}

// Splits the points at their median, along the longer side of their box.
void PointTree::build(std::span<Node> tree) {
    if (tree.empty()) return;
    const auto extent = [&](int axis) {
        const auto [least, most] = std::ranges::minmax_element(
            tree, {}, [&](const Node& node) { return node.point[axis]; });
        return most->point[axis] - least->point[axis];
    };
    const int axis = extent(0) > extent(1) ? 0 : 1;
    const std::size_t middle = tree.size() / 2;
    std::ranges::nth_element(tree, tree.begin() + middle, {}, [&](const Node& node) {
        return std::pair(node.point[axis], node.point[1 - axis]);
    });
    build(tree.first(middle));
    build(tree.subspan(middle + 1));
    fit_box(tree);
}

// Around the root's own point and its children's boxes.
void PointTree::fit_box(std::span<Node> tree) {
    const std::size_t middle = tree.size() / 2;
    Node& root = tree[middle];
    root.low = root.is_removed ? dvec2(infinity) : root.point;
    root.high = root.is_removed ? dvec2(-infinity) : root.point;
    for (const std::span<Node> child : {tree.first(middle), tree.subspan(middle + 1)}) {
        if (child.empty()) continue;
        root.low = min(root.low, child[child.size() / 2].low);
        root.high = max(root.high, child[child.size() / 2].high);
    }
}

void PointTree::remove_from(std::span<Node> tree, std::size_t slot) {
    const std::size_t middle = tree.size() / 2;
    if (slot == middle) tree[middle].is_removed = true;
    if (slot < middle) remove_from(tree.first(middle), slot);
    if (slot > middle) remove_from(tree.subspan(middle + 1), slot - middle - 1);
    fit_box(tree);
}

bool PointTree::search(std::span<const Node> tree, const Corners& triangle) {
    if (tree.empty()) return false;
    const std::size_t middle = tree.size() / 2;
    const Node& root = tree[middle];
    if (!meets(root.low, root.high, triangle)) return false;
    return (!root.is_removed && meets(root.point, root.point, triangle)) ||
           search(tree.first(middle), triangle) || search(tree.subspan(middle + 1), triangle);
}

}  // namespace rb
