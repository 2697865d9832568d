#include <iterator>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"

namespace rb::photon {
namespace {

using namespace grader;
using Tree = std::vector<KdNode>;
using Distances = std::vector<float>;

Tree tree_of(const Photons& photons) {
    return HostTree(photons).nodes;
}

// Nodes and points, all in one box.
struct Search {
    int node_count;
    int point_count;
    int k;
    float radius;
    vec3 reach{10};

    Tree tree() const { return tree_of(numbered_photons(node_count, -0.3F * reach, reach)); }

    HostPixels pixels() const {
        std::vector<VisiblePoint> points;
        for (const Photon& place : numbered_photons(point_count, -0.2F * reach, reach)) {
            points.push_back(point_at(place.position));
            points.back().surface.is_hit = place.rays % 7 != 6;
        }
        return HostPixels(points);
    }

    std::string text() const {
        return fmt::format("{}, k = {}, radius {:g}", count_of(node_count, "node"), k, radius);
    }
};

Distances nearest_of(Distances distances, int k, float radius) {
    std::ranges::sort(distances);
    std::erase_if(distances, [&](float distance) { return distance >= radius; });
    distances.resize(std::min<std::size_t>(k, distances.size()));
    return distances;
}

Distances to_all(const Tree& tree, vec3 position) {
    Distances distances;
    for (const KdNode& node : tree) {
        distances.push_back(distance(position, node.position));
    }
    return distances;
}

Distances on_the_way_down(const Tree& tree, vec3 position) {
    Distances distances;
    for (KdRun run{0, static_cast<int>(tree.size())}; !run.is_empty();) {
        const KdNode& node = tree[run.root()];
        distances.push_back(distance(position, node.position));
        run = position[node.axis] < node.position[node.axis] ? run.below() : run.above();
    }
    return distances;
}

bool are_alike(const Distances& actual, const Distances& expected) {
    return std::ranges::equal(actual, expected,
                              [](float a, float b) { return is_close(a, b, 1e-5F); });
}

// The distances in a list whose entries are `stride` apart, from `first` on. Nothing if the list is not valid.
std::optional<Distances> distances_in(const std::vector<int>& nearest, int first, int stride, int k,
                                      const Tree& tree, vec3 position) {
    std::set<int> nodes;
    Distances distances;
    for (int j = 0; j < k; ++j) {
        const int node = nearest[first + j * stride];
        if (node == no_photon) continue;
        if (node < 0 || node >= std::ssize(tree) || !nodes.insert(node).second) return std::nullopt;
        distances.push_back(distance(position, tree[node].position));
    }
    std::ranges::sort(distances);
    return distances;
}

// The search of the handout, with a sorted list in place of the heap.
class Model {
public:
    Model(const Tree& tree, vec3 position, const Search& search, Mistakes mistakes)
        : tree_(tree),
          position_(position),
          k_(search.k),
          limit_(mistakes.step("the squared radius", search.radius * search.radius)),
          mistakes_(mistakes) {}

    Distances run() {
        visit({0, static_cast<int>(tree_.size())});
        Distances distances;
        for (const auto& [key, distance] : best_) {
            distances.push_back(distance);
        }
        std::ranges::sort(distances);
        return distances;
    }

private:
    float bound() const { return std::ssize(best_) < k_ ? limit_ : best_.rbegin()->first; }

    void visit(KdRun run) {
        if (run.is_empty()) return;
        const KdNode& node = tree_[run.root()];
        const vec3 offset = position_ - node.position;
        const float squared = mistakes_.step("a node's squared distance", dot(offset, offset));
        if (squared < bound()) best_.emplace(squared, length(offset));
        if (std::ssize(best_) > k_) best_.erase(std::prev(best_.end()));

        const float side =
            offset[std::clamp(mistakes_.step("the axis of a node's plane", int{node.axis}), 0, 2)];
        const bool is_below =
            mistakes_.step("the test for the point's side of the plane", side < 0);
        visit(is_below ? run.below() : run.above());
        if (mistakes_.step("the test for visiting the other side",
                           mistakes_.step("the plane's squared distance", side * side) < bound())) {
            visit(is_below ? run.above() : run.below());
        }
    }

    const Tree& tree_;
    vec3 position_;
    int k_;
    float limit_;
    Mistakes mistakes_;
    std::multimap<float, float>
        best_;  // each true distance, keyed by the squared distance that the search computed
};

void add_search_evidence(const Search& search, const Tree& tree, const HostPixels& pixels,
                         const std::vector<int>& nearest) {
    add_evidence([=](Mistakes mistakes) {
        return std::ranges::all_of(std::views::iota(0, std::min(pixels.size(), 40)), [&](int i) {
            if (!pixels.points[i].is_found()) return true;
            const vec3 position = pixels.points[i].surface.position;
            const auto list = distances_in(nearest, i, pixels.size(), search.k, tree, position);
            return list && are_alike(*list, Model(tree, position, search, mistakes).run());
        });
    });
}

struct Fault {
    std::vector<Sign> signs;
    std::string message;
};

std::string list_text(const Distances& distances) {
    if (distances.empty()) return "none";
    if (distances.size() > 6) {
        return fmt::format("{}, from {:g} to {:g}", distances.size(), distances.front(),
                           distances.back());
    }
    return join(names_of(distances, [](float distance) { return fmt::format("{:g}", distance); }),
                ", ");
}

std::optional<Fault> fault_in(const Search& search) {
    const Tree tree = search.tree();
    const HostPixels pixels = search.pixels();
    const int k = search.k;
    Trial trial;
    const std::vector<int> nearest =
        run_find_nearest(trial, tree, k, search.radius, pixels).nearest.contents();
    add_search_evidence(search, tree, pixels, nearest);
    for (int i = 0; i < pixels.size(); ++i) {
        if (!pixels.points[i].is_found()) continue;
        const vec3 position = pixels.points[i].surface.position;
        const Distances expected = nearest_of(to_all(tree, position), k, search.radius);
        const std::optional<Distances> actual =
            distances_in(nearest, i, pixels.size(), k, tree, position);
        if (actual && are_alike(*actual, expected)) continue;

        // Whether every list holds the nearest of these distances within that radius.
        const auto all_are = [&](auto distances_from, float radius) {
            return std::ranges::all_of(std::views::iota(0, pixels.size()), [&](int point) {
                const vec3 place = pixels.points[point].surface.position;
                const auto list = distances_in(nearest, point, pixels.size(), k, tree, place);
                return !pixels.points[point].is_found() ||
                       (list &&
                        are_alike(*list, nearest_of(distances_from(tree, place), k, radius)));
            });
        };
        const std::optional<Distances> in_a_row =
            distances_in(nearest, i * k, 1, k, tree, position);
        return Fault{
            {{pixels.size() > 1 && in_a_row && are_alike(*in_a_row, expected),
              "Your lists lie one after another. Entry j of point i is at j * pixels.size() + i, "
              "so that a warp's writes are coalesced."},
             {!actual && std::ssize(expected) < k &&
                  nearest[(k - 1) * pixels.size() + i] == unwritten_place,
              "You leave the rest of a short list as it was. Fill it with no_photon."},
             {all_are(on_the_way_down, search.radius),
              "You go down one side only. The other may hold a nearer node, if the plane is nearer "
              "than your farthest."},
             {all_are(to_all, infinity), "You take nodes beyond the radius."},
             {all_are(to_all, std::sqrt(search.radius)),
              "You compare a squared distance with the radius itself."}},
            message_of({fmt::format("the distances in point {}'s list; {}", i, search.text()),
                        list_text(expected),
                        actual ? list_text(*actual)
                               : "an entry that is not written, is not a node, or appears twice"})};
    }
    return std::nullopt;
}

void check_search(const Search& search) {
    const std::optional<Fault> fault = fault_in(search);
    if (!fault) return;
    if (fault_in({500, 100, 1, 1000})) {
        isolate("the search itself, even for the one nearest node",
                "Check that the plane's distance is along node.axis and is squared before it is "
                "compared, that the point's own side comes first, and that the other is kept for "
                "later.");
    } else if (fault_in({500, 100, 8, 1000})) {
        isolate(
            "a k above 1",
            "The search finds the one nearest node, so check how you keep and write the k best: "
            "the farthest of them must be the one that is replaced, and that limits the search.");
    }
    fail_with(fault->signs, fault->message);
}

TEST_CASE("the nearest three of 15 nodes", "[6.5]") {
    check_search({15, 6, 3, 1000});
}

TEST_CASE("too few nodes lie within the radius", "[6.5]") {
    check_search({40, 6, 5, 7});
    check_search({2, 6, 5, 1000});
}

TEST_CASE("a scene's size makes no difference", "[6.5]") {
    const Search large{500, 40, 8, 3e4F, vec3(1e4F)};
    const Search small{500, 40, 8, 0.03F, vec3(0.01F)};
    const std::optional<Fault> in_large = fault_in(large);
    std::optional<Fault> fault = fault_in(small);
    if (in_large.has_value() == fault.has_value()) return check_search(large);

    if (!fault) fault = in_large;
    fault->signs.insert(fault->signs.begin(),
                        {true,
                         "You miss nodes at one scale, and not at another. Is a distance to a "
                         "plane compared with a squared distance?"});
    fail_with(fault->signs, fault->message);
}

TEST_CASE("photons on a flat floor, with the longest and the shortest lists", "[6.5]") {
    check_search({3000, 30, most_nearest, 8, {10, 0, 10}});
    check_search({3000, 30, 1, 8, {10, 0, 10}});
}

TEST_CASE("1025 points, none, no nodes, and one", "[6.5]") {
    check_search({200, 1025, 4, 6});
    check_search({200, 0, 4, 6});
    check_search({0, 3, 4, 6});
    check_search({1, 3, 4, 1000});
}

// Nodes in a row along x are a tree as they are.
TEST_CASE("a tree of 19 levels", "[6.5]") {
    isolate("a deep tree", "Does your stack hold max_kd_depth runs?");
    Tree tree(300'000);
    for (int i = 0; KdNode & node : tree) {
        node = {vec3(i++, 0, 0), 0};
    }
    Trial trial;
    std::vector<int> nearest =
        run_find_nearest(trial, tree, 2, 1e6F, HostPixels({point_at({0.25F, 1, 0})}))
            .nearest.contents();
    std::ranges::sort(nearest);
    if (nearest == std::vector{0, 1}) return;
    fail_on({"the 2 nearest of 300,000 nodes in a row, from beside the first", "0 and 1",
             fmt::format("{} and {}", nearest[0], nearest[1])});
}

TEST_CASE("the search narrows as it finds nodes, and counts them", "[6.5]") {
    const Search search{20'000, 28, 8, 1000};
    const Tree tree = search.tree();
    HostPixels pixels = search.pixels();
    Trial trial;
    const Lists lists = run_find_nearest(trial, tree, search.k, search.radius, pixels);
    std::vector<int> nearest(search.k * pixels.size());
    reference::find_nearest(host_span(tree), search.k, search.radius, pixels.view(),
                            host_span(nearest));
    float needed = 0;
    for (const Cost& cost : pixels.costs) {
        needed += cost.photon_tests;
    }
    constexpr float leeway = 8;  // a node may be read several times
    if (lists.tree->accesses() > leeway * needed) {
        fail_with(
            {{true,
              "Your search visits far more runs than it must. Go down the point's own side first. "
              "Visit the other only if its plane is nearer than the farthest that you have by "
              "then."}},
            fmt::format("It read the tree {} times. The reference visits {} nodes.",
                        with_commas(lists.tree->accesses()), with_commas(std::lround(needed))));
    }
    if (!(lists.pixels.costs.contents()[0].photon_tests > 0)) {
        fail("pixels.costs[0] has no photons. Call meter.count_photons.");
    }
}

// One leaf is moved from the far end to the point. Only a search through all would meet it there.
TEST_CASE("a thread for each point walks the tree", "[6.5][essential]") {
    Tree tree = tree_of(numbered_photons(4000, vec3(0), vec3(10)));
    const vec3 position = tree.front().position;
    tree.back().position = position + 1e-3F;
    Trial trial;
    const Lists lists =
        run_find_nearest(trial, tree, 2, 0.5F, HostPixels(std::vector(65, point_at(position))));
    require_thread_for_each(*lists.pixels.points.bytes, "point");
    if (std::ranges::count(lists.nearest.contents(), 3999) == 0) return;
    fail(
        "It looks at every node. Skip a run if its plane is farther from the point than the "
        "radius.");
}

}  // namespace
}  // namespace rb::photon
