// The shape of each builder's tree. ray_engine_test.cu sends rays through them.
#include <algorithm>
#include <set>

#include <omp.h>

#include "common/app/choose_bvh.h"
#include "common/engines/ray/split_triangles.h"
#include "tests/support/catch.h"
#include "tests/support/scenes.h"
#include "tests/support/trees.h"

namespace rb {
namespace {

bool holds(const Box& outer, const Box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

// What a walk over the whole of a tree finds.
struct Survey {
    int depth = 0;
    int nodes = 0;
    int faults = 0;  // leaves of a wrong size, and boxes that stick out of their parent's
    double inner_area = 0;
    std::multiset<int> primitives;

    explicit Survey(const Bvh& bvh) { visit(bvh, bvh.nodes[0], 1); }

    void visit(const Bvh& bvh, const BvhNode& node, int level) {
        depth = std::max(depth, level);
        ++nodes;
        if (node.is_leaf()) {
            if (node.count < 1 || node.count > max_leaf_size) ++faults;
            for (int i = 0; i < node.count; ++i) {
                primitives.insert(bvh.primitives[node.first + i].number);
            }
            return;
        }
        inner_area += node.box().area();
        for (const BvhNode& child : {bvh.nodes[node.first], bvh.nodes[node.first + 1]}) {
            if (!holds(node.box(), child.box())) ++faults;
            visit(bvh, child, level + 1);
        }
    }

    int distinct() const {
        return static_cast<int>(std::set(primitives.begin(), primitives.end()).size());
    }
};

// Long and slanted, among many small ones.
Scene scene_with_rafters() {
    std::vector<Triangle> triangles = random_scene(3000, 0, 1).triangles;
    Dice dice(2);
    for (int i = 0; i < 20; ++i) {
        const vec3 end = 5.0F * dice.direction();
        triangles.push_back({end, -end, -end + dice.point(0.1F)});
    }
    return scene_of(triangles);
}

TEST_CASE("every builder makes one tree of all primitives", "[builders]") {
    const BvhBuilder builder =
        GENERATE(BvhBuilder::fast, BvhBuilder::plain, BvhBuilder::cut, BvhBuilder::best);
    // Around what one block of the fast builder takes, and leaves.
    const int count = GENERATE(1, 2, 3, 128, 129, 511, 512, 513, 641, 2049, 9000);
    const Scene scene = random_scene(count - count / 50, count / 50, count);
    const Bvh bvh = bvh_by(builder, scene);
    const Survey survey(bvh);
    CHECK(survey.faults == 0);
    CHECK(survey.nodes == std::ssize(bvh.nodes));
    CHECK(survey.distinct() == count);
    CHECK(survey.primitives.size() == bvh.primitives.size());
    CHECK(std::ssize(bvh.primitives) <= count + (builder >= BvhBuilder::cut ? cuts_for(scene) : 0));
}

TEST_CASE("identical triangles make a balanced tree", "[builders]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    CHECK(Survey(bvh_by(builder, scene_of(std::vector<Triangle>(5000, wall_at(0))))).depth <= 14);
}

TEST_CASE("a lopsided scene stays within the depth limit", "[builders]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    // Each is far larger than all before it together, so every split peels off the last few.
    std::vector<Sphere> spheres;
    for (int i = 0; i < 6000; ++i) {
        vec3 center(0);
        center[i % 3] = 1e-18F * std::pow(1.0115F, static_cast<float>(i));
        spheres.push_back({center, 0.001F * largest_magnitude(center)});
    }
    constexpr int depth_limit = 16;
    REQUIRE(Survey(bvh_by(builder, scene_of({}, spheres))).depth > depth_limit);
    const Survey survey(bvh_by(builder, scene_of({}, spheres), depth_limit));
    CHECK(survey.depth <= depth_limit);
    CHECK(survey.faults == 0);
    CHECK(survey.distinct() == 6000);
    CHECK(survey.primitives.size() == 6000);
}

TEST_CASE("a tree does not depend on the number of threads", "[builders]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    const Scene scene = knot_scene(30000);
    const auto build_with = [&](int threads) {
        const int usual = omp_get_max_threads();
        omp_set_num_threads(threads);
        const Bvh bvh = bvh_by(builder, scene);
        omp_set_num_threads(usual);
        std::vector<int> shape;
        shape.reserve(bvh.nodes.size());
        for (const BvhNode& node : bvh.nodes) {
            shape.push_back(node.count == 1 ? bvh.primitives[node.first].number : node.first);
        }
        return shape;
    };
    CHECK(build_with(1) == build_with(5));
}

TEST_CASE("the pieces of a triangle cover all of it", "[builders]") {
    const Scene scene = scene_with_rafters();
    std::vector<std::vector<Box>> boxes_of(scene.triangles.size());
    for (const auto& [box, number] : pieces_of(scene, 20000)) {
        boxes_of[number].push_back(box);
    }
    CHECK(boxes_of.back().size() > 2 * boxes_of.front().size());

    Dice dice(3);
    int uncovered = 0;
    for (std::size_t i = 0; i < boxes_of.size(); ++i) {
        const auto [a, b, c] = scene.triangles[i];
        for (int sample = 0; sample < 30; ++sample) {
            const vec3 on_edge = mix(a, b, dice.between(0, 1));
            const vec3 point = sample % 3 == 0 ? on_edge : mix(on_edge, c, dice.between(0, 1));
            const auto has_it = [&](const Box& box) { return box.contains(point); };
            if (std::ranges::none_of(boxes_of[i], has_it)) ++uncovered;
        }
    }
    CHECK(uncovered == 0);
}

TEST_CASE("a sliver is cut, and a floor is not", "[builders]") {
    const Scene scene = scene_of(with_floor(scene_with_rafters().triangles, 20));
    const Survey survey(build_bvh(scene));
    const auto floor = static_cast<int>(scene.triangles.size()) - 1;
    CHECK(survey.primitives.count(floor) == 1);
    CHECK(survey.primitives.count(floor - 1) > 1);
}

TEST_CASE("reinsertion shrinks a tree's boxes, and the fast tree's are not far larger",
          "[builders]") {
    const auto area_by = [](BvhBuilder builder, const Scene& scene) {
        return Survey(bvh_by(builder, scene)).inner_area;
    };
    CHECK(area_by(BvhBuilder::best, scene_with_rafters()) <
          area_by(BvhBuilder::cut, scene_with_rafters()));
    CHECK(area_by(BvhBuilder::fast, knot_scene(10000)) <
          1.4 * area_by(BvhBuilder::best, knot_scene(10000)));
}

TEST_CASE("a large model gets the fast builder, unless the render is long", "[builders]") {
    const Backend backend = GENERATE(Backend::gpu, Backend::tuned);
    CHECK(fastest_builder_on_gpu(1e6, 1e7, backend) == BvhBuilder::fast);
    CHECK(fastest_builder_on_gpu(1e6, 1e11, backend) == BvhBuilder::best);
    CHECK(fastest_builder_on_gpu(100, 1e7, backend) == BvhBuilder::best);
}

}  // namespace
}  // namespace rb
