// A top-down builder splits each node without knowing what the tree below it will be. This pass
// removes each large node, and reinserts it where it adds the least surface area, which lowers the
// SAH cost. It follows Bittner, Hapala and Havran (2013).
#include "common/engines/ray/reinsert.h"

#include <algorithm>

namespace rb {
namespace {

// Each round moves only the largest nodes. Smaller ones are nearly always well placed already.
constexpr int rounds = 3;
constexpr std::ptrdiff_t nodes_per_move = 8;
constexpr std::ptrdiff_t max_moves = 32768;

constexpr int max_places_tried = 1024;  // if all boxes overlap, no place can be ruled out

class Tree {
public:
    Tree(std::vector<BvhNode>& nodes, int depth_limit)
        : nodes_(nodes), parents_(nodes.size()), heights_(nodes.size()), depth_limit_(depth_limit) {
        // As built, children come after their parents.
        for (auto i = static_cast<int>(nodes.size()) - 1; i >= 0; --i) {
            refit(i);
        }
    }

    // Two siblings occupy adjacent elements, the first at an odd index. The node keeps its element.
    // Its old sibling moves up to replace their parent, and its new sibling moves into the element
    // that this frees.
    void reinsert(int node) {
        const int sibling = node % 2 == 1 ? node + 1 : node - 1;
        const int parent = parents_[node];
        put(parent, nodes_[sibling]);
        const int place = best_place_for(node, parent);
        nodes_[sibling] = nodes_[place];
        refit(sibling);
        put(place, {vec3(0), std::min(node, sibling), vec3(0), BvhNode::inner});
    }

private:
    struct Place {
        int node;
        int depth;
        float growth;  // how much the areas of the boxes above it would grow
    };

    // Recomputes a node's box and height from its children, and links them to it.
    void refit(int index) {
        BvhNode& node = nodes_[index];
        heights_[index] = 1;
        if (node.is_leaf()) return;
        const Box box = joined(nodes_[node.first].box(), nodes_[node.first + 1].box());
        node.low = box.low;
        node.high = box.high;
        parents_[node.first] = parents_[node.first + 1] = index;
        heights_[index] += std::max(heights_[node.first], heights_[node.first + 1]);
    }

    // Stores a node, and refits it and all of its ancestors.
    void put(int index, BvhNode node) {
        nodes_[index] = node;
        for (; index != 0; index = parents_[index]) {
            refit(index);
        }
        refit(0);
    }

    // A branch-and-bound search. No place below a node can cost less than the growth so far plus
    // the area of the box that is inserted.
    int best_place_for(int node, int old_place) {
        const Box box = nodes_[node].box();
        const auto growth_of = [&](int index) {
            return joined(nodes_[index].box(), box).area() - nodes_[index].box().area();
        };
        int best = old_place;
        float best_cost = joined(nodes_[best].box(), box).area();
        for (int above = best; above != 0;) {
            above = parents_[above];
            best_cost += growth_of(above);
        }
        places_.assign({{0, 1, 0}});
        for (int tried = 0; !places_.empty() && tried < max_places_tried; ++tried) {
            const auto [index, depth, growth] = places_.back();
            places_.pop_back();
            const BvhNode& there = nodes_[index];
            const float growth_below = growth + growth_of(index);
            const float cost = growth_below + there.box().area();
            if (cost < best_cost &&
                depth + std::max(heights_[index], heights_[node]) <= depth_limit_) {
                best_cost = cost;
                best = index;
            }
            if (there.is_leaf() || growth_below + box.area() >= best_cost) continue;
            places_.push_back({there.first, depth + 1, growth_below});
            places_.push_back({there.first + 1, depth + 1, growth_below});
        }
        return best;
    }

    std::vector<BvhNode>& nodes_;
    std::vector<int> parents_;
    std::vector<int> heights_;
    std::vector<Place> places_;
    int depth_limit_;
};

}  // namespace

void reinsert_subtrees(std::vector<BvhNode>& nodes, int depth_limit) {
    Tree tree(nodes, depth_limit);
    std::vector<std::pair<float, int>> by_area(nodes.size() - 1);
    for (int round = 0; round < rounds; ++round) {
        for (int i = 1; i < std::ssize(nodes); ++i) {
            by_area[i - 1] = {-nodes[i].box().area(), i};
        }
        const auto end =
            by_area.begin() + std::min(std::ssize(by_area) / nodes_per_move, max_moves);
        std::ranges::nth_element(by_area, end);
        std::sort(by_area.begin(), end);
        std::for_each(by_area.begin(), end,
                      [&](const auto& large) { tree.reinsert(large.second); });
    }
}

}  // namespace rb
