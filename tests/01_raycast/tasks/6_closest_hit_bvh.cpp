// What task 6 must do beyond the tests that it shares with task 3.
#include "tests/01_raycast/tasks/hit_trial.h"
#include "tests/grader/diagnosis.h"

namespace rb::raycast {
namespace {

using namespace grader;

// A leaf around primitive i, with no padding: flat, if the triangle is.
BvhNode tight_leaf(const Scene& scene, int i) {
    const Box box = bounds_of(scene.triangles[i]);
    return {box.low, i, box.high, 1};
}

// Each inner node has a leaf for its first child, and all the later triangles for its second.
Bvh comb_of(const Scene& scene) {
    const int count = static_cast<int>(scene.triangles.size());
    Bvh bvh;
    for (int i = 0; i < count; ++i) {
        if (i + 1 < count) {
            Box rest;
            for (const Triangle& triangle : std::span(scene.triangles).subspan(i)) {
                rest.add(bounds_of(triangle));
            }
            bvh.nodes.push_back({rest.low, 2 * i + 1, rest.high, BvhNode::inner});
        }
        bvh.nodes.push_back(tight_leaf(scene, i));
        bvh.primitives.push_back({scene.triangles[i], 0, i});
    }
    return bvh;
}

TEST_CASE("rays that run along an axis", "[1.6]") {
    isolate("rays along an axis",
            "Their inverse is infinite, of either sign. Check the box test for that.");
    const Scene scene = random_scene(300, 0, 11);
    std::vector<Ray> rays;
    for (std::size_t i = 0; i < scene.triangles.size(); ++i) {
        const auto& [a, b, c] = scene.triangles[i];
        vec3 direction(0);
        direction[static_cast<int>(i % 3)] = 1;
        if (i % 2 == 1) direction = -direction;  // its zeros are -0, whose inverse is -infinity
        rays.push_back({(a + b + c) / 3.0F - 9.0F * direction, direction, infinity});
    }
    check_hits(scene, rays);
}

TEST_CASE("boxes without thickness", "[1.6]") {
    isolate("boxes without thickness", "A ray enters and leaves such a box at the same t.");
    const Scene scene = scene_of({wall_at(-2), wall_at(4)});
    const std::vector<Ray> rays{ray_towards({0, 0, 0}, {0.5, 0.25, -2}),
                                ray_towards({0, 0, 0}, {-0.5, 0.25, 4})};
    HitTrial(scene, rays, comb_of(scene)).require_right_hits();
}

TEST_CASE("a tree of the greatest depth", "[1.6]") {
    isolate("a tree of the greatest depth",
            "Does your stack hold max_bvh_depth nodes, and is no push ever dropped?");
    // A staircase of slanted edges: ray i enters every box, misses the triangles nearer than
    // triangle i, and finds that one on its stack.
    std::vector<Triangle> steps;
    std::vector<Ray> rays;
    for (int i = 0; i < max_bvh_depth; ++i) {
        const auto z = static_cast<float>(i);
        steps.push_back({{-z - 100, 100, z}, {100 - z, -100, z + 0.25F}, {-200, -200, z}});
        rays.push_back(ray_towards({-z - 0.5F, 0, 70}, {-z - 0.5F, 0.01F, 0}));
    }
    const Scene scene = scene_of(steps);
    HitTrial(scene, rays, comb_of(scene)).require_right_hits();
}

// Of a row of walls from z = 0 to 10, a ray needs to look at the first that it meets, and no more.
void check_walls_skipped(float from_z, float to_z, const std::string& advice) {
    constexpr int wall_count = 1024;
    constexpr int max_reads = wall_count / 8;  // 4 is usual; reading each field by itself is fine
    std::vector<Triangle> walls(wall_count);
    for (int i = 0; i < wall_count; ++i) {
        walls[i] = wall_at(0.01F * static_cast<float>(i));
    }
    const HitTrial trial(scene_of(walls), {ray_towards({0.1F, 0.2F, from_z}, {0, 0, to_z})});
    trial.require_right_hits();
    if (trial.primitives->accesses() <= max_reads) return;
    fail(
        "Among {} walls from z = 0 to 10, a ray from z = {:g} read primitives {} times.\n"
        "{}\n"
        "A box test that is too generous does this too: a ray enters at the greatest of its three "
        "entries,\n"
        "and leaves at the least of its three exits.",
        wall_count, from_z, trial.primitives->accesses(), advice);
}

TEST_CASE("boxes behind the nearest hit are skipped", "[1.6]") {
    for (const float z : {-5.0F, 15.0F}) {
        check_walls_skipped(
            z, 5, "Go into the nearer child first, and skip boxes that start behind hit.distance.");
    }
}

TEST_CASE("boxes behind the ray's origin are skipped", "[1.6]") {
    check_walls_skipped(11, 20,
                        "It points away from them all. Clip each box's interval to t >= 0.");
}

TEST_CASE("nodes_visited counts the work", "[1.6]") {
    constexpr int leeway = 4;  // some count each box that they test, and that is about twice ours
    const Scene scene = knot_scene(4000);
    const Bvh bvh = build_bvh(scene);
    const std::vector<Ray> rays = clear_cut_rays(scene, 512);
    const HitTrial trial(scene, rays, bvh);
    trial.require_right_hits();
    std::int64_t expected = 0;
    std::int64_t actual = 0;
    for (const Ray& ray : rays) {
        expected += trace_on_host(host_view(bvh), ray).nodes_visited;
    }
    for (const Hit& hit : trial.hits.download()) {
        actual += hit.nodes_visited;
    }
    if (2 * actual < expected || actual > leeway * expected) {
        fail(
            "Over {} rays, hit.nodes_visited adds up to {}, and ours to {}.\n"
            "Add 1 for each node that a ray goes into.",
            rays.size(), actual, expected);
    }

    const Scene wall = scene_of({wall_at(1)});
    const HitTrial in_one_leaf(wall, {ray_towards({0, 0, 5}, {0.1F, 0.1F, 0})}, build_bvh(wall));
    const Hit hit = in_one_leaf.hits.download().front();
    if (hit.found() && hit.nodes_visited == 0) {
        fail(
            "In a tree that is one leaf, a ray that hits has visited no node. Count the leaves "
            "too.");
    }
}

TEST_CASE("a ray looks at a small part of the scene", "[1.6][essential]") {
    constexpr int triangle_count = 8000;
    constexpr int ray_count = 64;
    constexpr int max_reads = triangle_count / 8;  // 50 is usual
    const Scene scene = knot_scene(triangle_count);
    const HitTrial trial(scene, clear_cut_rays(scene, ray_count));
    if (trial.nodes->accesses() < ray_count || trial.primitives->accesses() < ray_count / 2) {
        fail(
            "Few rays get as far as a primitive. Does the traversal reach the leaves, and test\n"
            "bvh.primitives[first .. first + count) in each?");
    }
    const std::int64_t reads = (trial.nodes->accesses() + trial.primitives->accesses()) / ray_count;
    if (reads > max_reads) {
        fail(
            "Among {} triangles, each ray read {} nodes and primitives. Skipping the boxes that it "
            "misses leaves about 50.",
            triangle_count, reads);
    }
}

}  // namespace
}  // namespace rb::raycast
