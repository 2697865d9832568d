// A top-down BVH builder, with the binned surface area heuristic (SAH).
//
// A ray that hits a box also hits a box inside it with a probability equal to the ratio of their
// surface areas. So the cost of a split is about the sum, over both halves, of area times number of
// primitives. The builder takes the cheapest of a few evenly spaced splits along each axis.
//
// The size of a primitive counts as a fourth axis. Without it, a floor or a large sphere among
// small triangles would enlarge every box on its way down the tree.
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
constexpr int max_bins = 32;
constexpr float node_cost = 1;  // the cost of visiting an inner node, in primitive tests
constexpr std::size_t min_parallel_job = 4096;

// A piece's coordinates on the four axes: its centre and its size.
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

// Divides the range of the pieces' keys on each axis into bins of equal width.
class Binning {
public:
    explicit Binning(std::span<const Piece> pieces)
        : count_(std::min(2 * static_cast<int>(pieces.size()), max_bins)) {
        glm::vec4 high(-infinity);
        for (const Piece& piece : pieces) {
            low_ = min(low_, key_of(piece));
            high = max(high, key_of(piece));
        }
        extent_ = max(high - low_, std::numeric_limits<float>::min());
    }

    int count() const { return count_; }

    glm::ivec4 of(const Piece& piece) const {
        const glm::vec4 fraction = (key_of(piece) - low_) / extent_;
        return min(glm::ivec4(fraction * static_cast<float>(count_)), count_ - 1);
    }

private:
    int count_;
    glm::vec4 low_{infinity};
    glm::vec4 extent_{};
};

struct Split {
    float cost = infinity;
    int axis = 0;
    int first_right_bin = 0;
};

Split cheapest_split(std::span<const Piece> pieces, const Binning& binning) {
    std::array<std::array<Bin, max_bins>, axes> bins;
    for (const Piece& piece : pieces) {
        const glm::ivec4 bin = binning.of(piece);
        for (int axis = 0; axis < axes; ++axis) {
            bins[axis][bin[axis]].add({piece.box, 1});
        }
    }
    Split best;
    for (int axis = 0; axis < axes; ++axis) {
        std::array<float, max_bins> right_cost{};
        Bin right;
        for (int i = binning.count() - 1; i > 0; --i) {
            right.add(bins[axis][i]);
            right_cost[i] = right.cost();
        }
        Bin left;
        for (int i = 1; i < binning.count(); ++i) {
            left.add(bins[axis][i - 1]);
            const float cost = left.cost() + right_cost[i];
            if (cost < best.cost) best = {cost, axis, i};
        }
    }
    return best;
}

// Moves the pieces of the left child to the front and returns how many they are, or returns 0 to
// make a leaf.
int split_pieces(std::span<Piece> pieces, const Box& box, int levels_left) {
    const int count = static_cast<int>(pieces.size());
    if (count <= 1) return 0;

    const Binning binning(pieces);
    const Split split = cheapest_split(pieces, binning);
    const bool split_is_cheaper = node_cost * box.area() + split.cost < Bin{box, count}.cost();
    if (count <= max_leaf_size && !split_is_cheaper) return 0;

    // Splitting the list in the middle always terminates within the depth limit, even if all the
    // pieces coincide.
    const bool must_halve = std::cmp_greater_equal(std::bit_width(pieces.size()), levels_left);
    if (split.cost == infinity || must_halve) return count / 2;

    const auto right = std::ranges::partition(pieces, [&](const Piece& piece) {
        return binning.of(piece)[split.axis] < split.first_right_bin;
    });
    return static_cast<int>(right.begin() - pieces.begin());
}

// A tree of n pieces has at most 2n - 2 nodes below its root. Each subtree reserves that many
// elements of `sparse`, so the threads need no synchronisation. pack() then removes the gaps.
struct Builder {
    std::vector<Piece> pieces;
    std::vector<BvhNode> sparse;

    void build(int node, int first_free, std::span<Piece> range, int levels_left) {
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
        sparse[node] = {box.low, first_free, box.high, BvhNode::inner};
#pragma omp task if (range.size() >= min_parallel_job)
        build(first_free, first_free + 2, range.first(left), levels_left - 1);
        build(first_free + 1, first_free + 2 * left, range.subspan(left), levels_left - 1);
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
