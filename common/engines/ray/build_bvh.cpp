// Top down, by the surface area heuristic: a ray that hits a box hits a box inside it with the
// ratio of their areas. So a split costs about each half's area times its number of primitives, and
// we take the cheapest of a few evenly spaced splits along each axis. Size counts as a fourth axis:
// without it, a floor or a ball among small triangles swells every box on its way down the tree.
#include "common/engines/ray/build_bvh.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "common/engines/ray/reinsert.h"
#include "common/engines/ray/split_triangles.h"

namespace rb {
namespace {

constexpr int axes = 4;
constexpr int most_bins = 32;
constexpr float node_cost = 1;  // of visiting an inner node, in primitive tests
constexpr std::size_t smallest_parallel_job = 4096;

glm::vec4 key_of(const Piece& piece) {
    return {piece.box.center(), largest_magnitude(piece.box.size())};
}

struct Bin {
    Box box;
    int count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }

    float cost() const { return count > 0 ? box.area() * static_cast<float>(count) : infinity; }
};

// Equal slices of the range that the pieces' keys span on each axis.
class Slices {
public:
    explicit Slices(std::span<const Piece> pieces)
        : count_(std::min(2 * static_cast<int>(pieces.size()), most_bins)) {
        glm::vec4 high(-infinity);
        for (const Piece& piece : pieces) {
            low_ = min(low_, key_of(piece));
            high = max(high, key_of(piece));
        }
        extent_ = max(high - low_, std::numeric_limits<float>::min());
    }

    int count() const { return count_; }

    glm::ivec4 of(const Piece& piece) const {
        const glm::vec4 share = (key_of(piece) - low_) / extent_;
        return min(glm::ivec4(share * static_cast<float>(count_)), count_ - 1);
    }

private:
    int count_;
    glm::vec4 low_{infinity};
    glm::vec4 extent_{};
};

struct Split {
    float cost = infinity;
    int axis = 0;
    int first_right_slice = 0;
};

Split cheapest_split(std::span<const Piece> pieces, const Slices& slices) {
    std::array<std::array<Bin, most_bins>, axes> bins;
    for (const Piece& piece : pieces) {
        const glm::ivec4 slice = slices.of(piece);
        for (int axis = 0; axis < axes; ++axis) {
            bins[axis][slice[axis]].add({piece.box, 1});
        }
    }
    Split best;
    for (int axis = 0; axis < axes; ++axis) {
        std::array<float, most_bins> right_cost{};
        Bin right;
        for (int i = slices.count() - 1; i > 0; --i) {
            right.add(bins[axis][i]);
            right_cost[i] = right.cost();
        }
        Bin left;
        for (int i = 1; i < slices.count(); ++i) {
            left.add(bins[axis][i - 1]);
            const float cost = left.cost() + right_cost[i];
            if (cost < best.cost) best = {cost, axis, i};
        }
    }
    return best;
}

// Moves the pieces of the left child to the front and returns their number, or 0 to make a leaf.
int split_pieces(std::span<Piece> pieces, const Box& box, int levels_left) {
    const int count = static_cast<int>(pieces.size());
    if (count <= 1) return 0;

    const Slices slices(pieces);
    const Split split = cheapest_split(pieces, slices);
    const bool pays = node_cost * box.area() + split.cost < Bin{box, count}.cost();
    if (count <= max_leaf_size && !pays) return 0;

    // Halving always ends, and within the depth limit, also where all pieces coincide.
    const bool must_halve = std::cmp_greater_equal(std::bit_width(pieces.size()), levels_left);
    if (split.cost == infinity || must_halve) return count / 2;

    const auto right = std::ranges::partition(pieces, [&](const Piece& piece) {
        return slices.of(piece)[split.axis] < split.first_right_slice;
    });
    return static_cast<int>(right.begin() - pieces.begin());
}

// A tree of n pieces has at most 2n - 2 nodes below its root. Each subtree gets that many places,
// so threads need not agree on anything. pack() closes the gaps.
struct Builder {
    std::vector<Piece> pieces;
    std::vector<BvhNode> sparse;

    void build(int node, int free_places, std::span<Piece> range, int levels_left) {
        Box box;
        for (const Piece& piece : range) {
            box.add(piece.box);
        }
        const int left = split_pieces(range, box, levels_left);
        if (left == 0) {
            sparse[node] = {box.low, static_cast<int>(range.data() - pieces.data()), box.high,
                            static_cast<int>(range.size())};
            return;
        }
        sparse[node] = {box.low, free_places, box.high, BvhNode::inner};
#pragma omp task if (range.size() >= smallest_parallel_job)
        build(free_places, free_places + 2, range.first(left), levels_left - 1);
        build(free_places + 1, free_places + 2 * left, range.subspan(left), levels_left - 1);
    }

    void pack(std::vector<BvhNode>& nodes, int parent) const {
        if (nodes[parent].is_leaf()) return;
        const int children = std::exchange(nodes[parent].first, static_cast<int>(nodes.size()));
        nodes.insert(nodes.end(), {sparse[children], sparse[children + 1]});
        pack(nodes, nodes[parent].first);
        pack(nodes, nodes[parent].first + 1);
    }
};

}  // namespace

Bvh build_bvh(const Scene& scene, BvhBuilder kind, int depth_limit) {
    const int cuts = kind >= BvhBuilder::cut ? cuts_for(scene) : 0;
    Builder builder{.pieces = pieces_of(scene, cuts), .sparse = {}};
    if (builder.pieces.empty()) return {.nodes = {empty_leaf()}, .primitives = {}};

    builder.sparse.resize(2 * builder.pieces.size() - 1);
#pragma omp parallel
#pragma omp single
    builder.build(0, 1, builder.pieces, depth_limit - 1);

    Bvh bvh{.nodes = {builder.sparse[0]}, .primitives = {}};
    builder.pack(bvh.nodes, 0);
    if (kind == BvhBuilder::best) reinsert_subtrees(bvh.nodes, depth_limit);
    bvh.primitives.reserve(builder.pieces.size());
    for (const Piece& piece : builder.pieces) {
        bvh.primitives.push_back(primitive_of(scene, piece.number));
    }
    return bvh;
}

}  // namespace rb
