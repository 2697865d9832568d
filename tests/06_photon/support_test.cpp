// The kd-tree as the device builds it, and the parts of a scene that photons need.
#include "labs/06_photon/support/support.h"

#include <set>

#include "common/scene/readers/load_scene.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tests/support/scenes.h"

namespace rb::photon {
namespace {

// On three walls, so that many share a coordinate. Each has its index as its `rays`.
std::vector<Photon> on_walls(int count) {
    Dice dice(count);
    std::vector<Photon> photons(count);
    for (int i = 0; i < count; ++i) {
        photons[i].position = dice.point(3);
        photons[i].position[i % 3] = -1;
        photons[i].rays = i;
    }
    return photons;
}

bool is_tree(const std::vector<KdNode>& nodes, KdRun run) {
    if (run.is_empty()) return true;
    const auto [position, axis] = nodes[run.root()];
    for (int i = run.first; i < run.end; ++i) {
        const float beyond = nodes[i].position[axis] - position[axis];
        if (i < run.root() ? beyond > 0 : beyond < 0) return false;
    }
    return is_tree(nodes, run.below()) && is_tree(nodes, run.above());
}

TEST_CASE("the device's kd-tree has each photon once, on the right side of every plane",
          "[support]") {
    for (const int count : {1025, 0, 1, 2, 3, 1023, 1024, 20'000}) {
        INFO(count);
        const std::vector<Photon> photons = on_walls(count);
        DeviceBuffer<Photon> unsorted(photons);
        DeviceBuffer<Photon> sorted(count);
        DeviceBuffer<std::uint64_t> keys(count);
        DeviceBuffer<int> order(count);
        DeviceBuffer<KdNode> tree(count);
        build_tree(Processor::gpu, unsorted, keys, order, sorted, tree);
        const std::vector<KdNode> nodes = tree.download();
        const std::vector<Photon> result = sorted.download();
        std::set<int> numbers;
        for (const Photon& photon : result) {
            if (photon.position == photons.at(photon.rays).position) numbers.insert(photon.rays);
        }
        CHECK(std::ssize(numbers) == count);
        CHECK(std::ranges::equal(nodes, result, {}, &KdNode::position, &Photon::position));
        CHECK(is_tree(nodes, {0, count}));
    }
}

TEST_CASE("a quad is one source, and a source's probability is proportional to its flux",
          "[support]") {
    const auto [list, watts] =
        list_sources(lit_scene_from(R"({"materials": {"lamp": {"emission": 2}}, "objects": [
        {"type": "quad", "corner": [1, 2, 3], "edge_u": [3, 0, 0], "edge_v": [1, 0, 2], "material": "lamp"},
        {"type": "polygon", "corners": [[0, 0, 0], [2, 0, 0], [1, 1, 0], [0, 1, 0]], "material": "lamp"}],
        "lights": [{"position": [1, 1, 1], "power": 5}, {"position": [0, 0, 1], "power": 0}]})"));
    using enum Source::Kind;
    REQUIRE(std::ranges::equal(list, std::vector{point, parallelogram, triangle, triangle}, {},
                               &Source::kind));
    CHECK(std::abs(watts - (5 + 2 * pi * 7.5F)) < 1e-3F);
    CHECK(std::abs(list[1].chance - 2 * pi * 6 / watts) < 1e-5F);
    CHECK(list.back().chances_so_far == 1);
}

TEST_CASE("a model takes a knot's size and place", "[support]") {
    const Sandbox sandbox;
    const fs::path model =
        sandbox.write("a model.obj", "v 100 50 0\nv 140 50 0\nv 120 70 0\nf 1 2 3\n");
    const Box knot = load_scene("knot", {}).meshes[0].bounds;
    const Box fitted = load_scene("knot:" + model.string(), {}).meshes[0].bounds;
    CHECK(std::abs(fitted.low.y - knot.low.y) < 1e-4F);
    CHECK(std::abs(fitted.size().x - largest_magnitude(knot.size())) < 1e-4F);
    CHECK(std::abs(fitted.size().x - 2 * fitted.size().y) < 1e-4F);
}

TEST_CASE("waves face up, and their normals follow their slopes", "[support]") {
    const Scene scene = from_json(
        R"({"objects": [{"type": "waves", "length": 0.3, "height": 0.03}]})", Transport::photons);
    float least_agreement = 1;
    float least_upward = 1;
    for (std::size_t i = 0; i < scene.triangles.size(); ++i) {
        const auto [a, b, c] = scene.triangles[i];
        least_agreement = std::min(least_agreement,
                                   dot(normalize(cross(b - a, c - a)), scene.shading[i].normal_a));
        least_upward = std::min(least_upward, scene.shading[i].normal_a.y);
    }
    CHECK(least_agreement > 0.99F);
    CHECK(least_upward > 0.7F);
    CHECK(least_upward < 0.95F);
    CHECK(contains(
        input_error_of([] { from_json(R"({"objects": [{"type": "waves", "length": 0.001}]})"); }),
        "at least 0.02"));
}

}  // namespace
}  // namespace rb::photon
