#include <algorithm>

#include "common/engines/ray/shade.cuh"
#include "common/engines/ray/walk.cuh"
#include "tests/support/catch.h"
#include "tests/support/scenes.h"
#include "tests/support/trees.h"

namespace rb {
namespace {

struct Answers {
    Hit closest;
    Hit in_wide_tree;
    Hit brute_force;
    bool is_blocked;
    bool shadows_itself;  // a ray back from the hit, to just short of where it came from
};

__global__ void answer(DeviceScene scene, WideBvh wide, bool with_brute_force,
                       DeviceSpan<const Ray> rays, DeviceSpan<Answers> answers) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rays.size()) return;
    const Ray ray = rays[i];
    Answers result{trace_closest(scene.bvh, ray), walk_alone(wide, ray, no_hit(ray)), no_hit(ray),
                   is_blocked(scene.bvh, ray), false};
    for (int t = 0; with_brute_force && t < scene.triangles.size(); ++t) {
        result.brute_force.keep_nearer(triangle_distance(RayView(ray), scene.triangles[t]), t);
    }
    for (int s = 0; with_brute_force && s < scene.spheres.size(); ++s) {
        result.brute_force.keep_nearer(sphere_distance(ray, scene.spheres[s]),
                                       scene.triangles.size() + s);
    }
    if (result.closest.found()) {
        const Surface surface = surface_at(scene, ray, result.closest);
        result.shadows_itself = is_blocked(scene.bvh, shadow_ray(surface, {ray.origin, Rgb(1)}));
    }
    answers[i] = result;
}

std::vector<Answers> answers_for(BvhBuilder builder, const Scene& scene,
                                 const std::vector<Ray>& rays, bool with_brute_force) {
    SceneBuffers buffers(scene, bvh_by(builder, scene));
    const DeviceBuffer<Ray> device_rays(rays);
    DeviceBuffer<Answers> answers(device_rays.size());
    answer<<<divide_up(answers.size(), 64), 64>>>(buffers.view(), buffers.wide_tree(),
                                                  with_brute_force, device_rays, answers);
    finish_kernels();
    return answers.download();
}

std::ptrdiff_t misses_among(BvhBuilder builder, const Scene& scene, const std::vector<Ray>& rays) {
    return std::ranges::count_if(answers_for(builder, scene, rays, false), [](const Answers& each) {
        return !each.closest.found() || !each.in_wide_tree.found();
    });
}

TEST_CASE("the engine finds what brute force finds", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    const int triangles = GENERATE(0, 1, 2, 1025);
    const Scene scene = random_scene(triangles, triangles / 50, triangles);
    Dice dice(2);
    std::vector<Ray> rays(4000);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i] =
            ray_towards(dice.point(6), dice.point(4), i % 3 == 0 ? dice.between(0, 6) : infinity);
        if (i % 5 == 0) rays[i].direction = {0, i % 2 == 0 ? 1 : -1, -0.0F};
    }
    int hits = 0;
    for (const Answers& answers : answers_for(builder, scene, rays, true)) {
        REQUIRE(answers.closest.primitive == answers.brute_force.primitive);
        REQUIRE(answers.in_wide_tree.primitive == answers.brute_force.primitive);
        REQUIRE(answers.is_blocked == answers.brute_force.found());
        if (!answers.closest.found()) continue;
        REQUIRE(std::abs(answers.closest.distance - answers.brute_force.distance) < 1e-4F);
        ++hits;
    }
    CHECK((hits > 0) == (triangles > 0));
}

TEST_CASE("no ray slips through a closed mesh's edges or corners", "[ray_engine][slow]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    const double scale = GENERATE(1.0, 0.001, 1000.0);
    const double offset = GENERATE(0.0, 50.0);
    const Scene scene = knot_scene(3000, {.scale = glm::dvec3(scale),
                                          .rotate_degrees = {10, 20, 30},
                                          .translate = glm::dvec3(-offset * scale)});
    Dice dice(3);
    std::vector<Ray> rays;
    for (const auto& [a, b, c] : scene.triangles) {
        // From inside the rope, where every way out meets its surface.
        const vec3 inside = (a + b + c) / 3.0F - 0.08F * static_cast<float>(scale) *
                                                     direction_or(cross(b - a, c - a), vec3(0));
        for (const vec3 target : {a, b, c, mix(a, b, 0.5F), mix(b, c, dice.between(0, 1)),
                                  mix(c, a, dice.between(0, 1))}) {
            rays.push_back(ray_towards(inside, target, 1.01F * distance(inside, target)));
        }
    }
    CHECK(misses_among(builder, scene, rays) == 0);
}

TEST_CASE("no ray from far away slips between the tiles of a floor", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    std::vector<Triangle> tiles;
    for (int x = -8; x < 8; ++x) {
        for (int z = -8; z < 8; ++z) {
            tiles.push_back({vec3(x, 0, z), vec3(x + 1, 0, z), vec3(x + 1, 0, z + 1)});
            tiles.push_back({vec3(x, 0, z), vec3(x + 1, 0, z + 1), vec3(x, 0, z + 1)});
        }
    }
    Dice dice(4);
    std::vector<Ray> rays;
    for (int i = 0; i < 20000; ++i) {
        const vec3 corner = round(dice.point(6)) * vec3(1, 0, 1);
        const vec3 away = i % 4 == 0 ? vec3(0, 1, 0) : dice.point(1) + vec3(0, 1.2F, 0);
        rays.push_back(ray_towards(corner + dice.between(1, 5000) * away, corner));
    }
    CHECK(misses_among(builder, scene_of(tiles), rays) == 0);
}

TEST_CASE("no ray from the origin slips between the tiles of a wall", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    // There the ray brings no margin of its own, and all rests on the padding of the boxes.
    const auto corner = [](int x, int y) { return vec3(0.37 * x, 0.29 * y, -7.1); };
    std::vector<Triangle> tiles;
    std::vector<Ray> rays;
    for (int x = -30; x < 30; ++x) {
        for (int y = -30; y < 30; ++y) {
            tiles.push_back({corner(x, y), corner(x + 1, y), corner(x + 1, y + 1)});
            tiles.push_back({corner(x, y), corner(x + 1, y + 1), corner(x, y + 1)});
            if (x > -30 && y > -30) rays.push_back(ray_towards(vec3(0), corner(x, y)));
        }
    }
    CHECK(misses_among(builder, scene_of(tiles), rays) == 0);
}

TEST_CASE("a surface that the light can see is not in its own shadow", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    const float scale = GENERATE(1.0F, 0.001F, 1000.0F);
    Dice dice(5);
    for (int shape = 0; shape < 40; ++shape) {
        const vec3 center = scale * dice.point(shape % 4 < 2 ? 1 : 100);
        const Triangle triangle{center + scale * dice.point(9), center + scale * dice.point(9),
                                center + scale * dice.point(9)};
        const Scene scene = shape % 2 == 0 ? scene_of({triangle}) : scene_of({}, {{center, scale}});
        const vec3 middle = shape % 2 == 0 ? (triangle.a + triangle.b + triangle.c) / 3.0F : center;
        std::vector<Ray> rays(500);
        for (Ray& ray : rays) {
            ray = ray_towards(middle + 30 * scale * dice.direction(),
                              middle + scale * dice.point(0.55F));
        }
        const std::vector<Answers> answers = answers_for(builder, scene, rays, false);
        CHECK(std::ranges::any_of(answers, &Answers::is_blocked));
        CHECK(std::ranges::count_if(answers, &Answers::shadows_itself) == 0);
    }
}

TEST_CASE("of many identical triangles the first is hit", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    const Scene scene = scene_of(std::vector<Triangle>(5000, wall_at(0)));
    const Answers answers =
        answers_for(builder, scene, {ray_towards({0.3F, 0.1F, 4}, vec3(0))}, false)[0];
    CHECK(answers.closest.primitive == 0);
    CHECK(answers.in_wide_tree.primitive == 0);
}

TEST_CASE("a ray hits small things beside a vast floor", "[ray_engine]") {
    const BvhBuilder builder = GENERATE(BvhBuilder::fast, BvhBuilder::best);
    // A byte cannot tell them apart in the floor's node, and must round outwards.
    Scene scene = random_scene(200, 5, 7);
    scene = scene_of(with_floor(scene.triangles, 1e6F), scene.spheres);
    Dice dice(6);
    std::vector<Ray> rays(2000);
    for (Ray& ray : rays) {
        ray = ray_towards(dice.point(5), dice.point(4));
    }
    for (const Answers& answers : answers_for(builder, scene, rays, true)) {
        REQUIRE(answers.closest.primitive == answers.brute_force.primitive);
        REQUIRE(answers.in_wide_tree.primitive == answers.brute_force.primitive);
    }
}

}  // namespace
}  // namespace rb
