#include <algorithm>

#include "tests/01_raycast/tasks/light_trial.h"
#include "tests/grader/diagnosis.h"
#include "tests/support/scenes.h"

namespace rb::raycast {
namespace {

using namespace grader;

// What rays from `eye` see around `target`, without the points at the very edge of a shadow.
std::vector<Surface> seen_from(const Scene& scene, vec3 eye, vec3 target, float reach, int count) {
    Dice dice(count);
    std::vector<Surface> surfaces;
    while (std::ssize(surfaces) < count) {
        const Ray ray = ray_towards(eye, target + dice.point(reach));
        const Surface surface = surface_at(scene, ray, nearest_hit(scene, ray));
        const Rgb color = expected_color(scene, surface);
        const auto survives = [&](float step) {
            Surface moved = surface;
            moved.lift *= step;
            return expected_color(scene, moved) == color;
        };
        if (survives(0.5F) && survives(20)) surfaces.push_back(surface);
    }
    return surfaces;
}

// A point that faces +z, with nothing under it.
Surface spot_at(float x) {
    return {true, {x, 0, 0}, {0, 0, 1e-5F}, {0, 0, 1}, {1, 0.5F, 0.25F}, Rgb(0)};
}

// This makes white, one unit straight in front of the light, come out as exactly 1.
constexpr float unit_power = 4 * pi * pi;

Scene lit(Scene scene, const std::vector<PointLight>& lights) {
    scene.lights = lights;
    return scene;
}

Scene still_life() {
    Scene scene = lit(random_scene(30, 8, 13), {{{6, 7, 5}, {3000, 2000, 1000}},
                                                {{-7, 1, 6}, {500, 1000, 2500}, 14},
                                                {{0, -8, -2}, Rgb(900)}});
    scene.ambient = {0.05F, 0.1F, 0.15F};
    scene.background = {0.2F, 0.3F, 0.4F};
    return scene;
}

TEST_CASE("emission, ambient light and the background, with no lights", "[1.4]") {
    isolate("no lights at all", "The colour is then emission + color * ambient.");
    Scene scene = lit(still_life(), {});
    scene.materials[0].emission = {3, 2, 1};
    check_colors(scene, seen_from(scene, {2, 3, 12}, vec3(0), 5, 256));
}

TEST_CASE("light falls off with distance and angle", "[1.4]") {
    isolate("one light, with no range and nothing in its way",
            "Check the cosine, which needs a direction of length 1 towards the light, and the "
            "division by 4 pi d^2.");
    for (const float height : {1.0F, 2.0F}) {
        check_colors(lit(scene_of({}), {{{0, 0, height}, Rgb(unit_power)}}),
                     {spot_at(0), spot_at(1), spot_at(-3)});
    }
}

TEST_CASE("a light behind the surface adds nothing", "[1.4]") {
    isolate("two lights, of which one is behind the surface",
            "A cosine below 0 must add nothing, and must not undo the other light.");
    check_colors(lit(scene_of({}), {{{0, 0, 2}, Rgb(unit_power)}, {{0, 0, -1}, Rgb(unit_power)}}),
                 {spot_at(0)});
}

TEST_CASE("a light fades out at its range", "[1.4]") {
    isolate("a light that has a range",
            "The fade is max(0, 1 - (d / range)^4)^2: check both powers, and the max.");
    check_colors(lit(scene_of({}), {{{0, 0, 1}, Rgb(unit_power), 2}}),
                 {spot_at(0), spot_at(1), spot_at(1.7F), spot_at(2), spot_at(5)});
}

TEST_CASE("what lies beyond the light casts no shadow", "[1.4]") {
    isolate("a wall beyond the light", "Check the shadow ray's max_distance.");
    check_colors(lit(scene_of({wall_at(2.1F, 10)}), {{{0, 0, 2}, Rgb(unit_power)}}),
                 {spot_at(0), spot_at(1)});
}

TEST_CASE("the wall that a light hangs on casts no shadow", "[1.4]") {
    std::vector<Surface> spots(64);
    std::ranges::generate(spots, [x = 0.0F]() mutable { return spot_at(x += 0.03F); });
    check_colors(lit(scene_of({wall_at(2)}), {{{0, 0, 2}, Rgb(unit_power)}}), spots);
}

TEST_CASE("a sphere casts a shadow and no surface shadows itself, at any scale", "[1.4]") {
    isolate("surfaces that cast shadows",
            "Check the shadow ray's origin and direction, and how its hit is used.");
    for (const float scale : {1.0F, 1000.0F, 0.001F}) {
        const vec3 center = scale * vec3(-7, 3, -11);
        const Triangle slope{center + scale * vec3(-9, -5, 1), center + scale * vec3(9, -4, -3),
                             center + scale * vec3(1, 9, -2)};
        const Scene scene =
            lit(scene_of({slope}, {{center + scale * vec3(0, 0, -0.6F), scale}}),
                {{center + scale * vec3(2, 3, 4), Rgb(30 * unit_power * scale * scale)}});
        check_colors(scene,
                     seen_from(scene, center + scale * vec3(0, 0, 9), center, 3 * scale, 256));
    }
}

TEST_CASE("three lights, each with its own shadows", "[1.4]") {
    isolate("several lights that cast shadows",
            "Each needs its own rays, its own trace() and its own addition, in that order.");
    const Scene scene = still_life();
    check_colors(scene, seen_from(scene, {2, 3, 12}, vec3(0), 5, 1024));
}

TEST_CASE("0, 1 and 1025 surfaces", "[1.4]") {
    const Scene scene = still_life();
    for (const int count : {0, 1, 1025}) {
        check_colors(scene, seen_from(scene, {-9, 4, 6}, vec3(0), 4, count));
    }
}

TEST_CASE("each surface has a thread and a shadow ray", "[1.4][essential]") {
    const Scene scene = lit(scene_of({wall_at(1)}), {{{0, 0, 2}, Rgb(unit_power)}});
    const LightTrial trial(scene, std::vector<Surface>(4096, spot_at(0)));
    trial.colors->require_thread_per_element();
    if (trial.shadows.passes.empty()) {
        fail("shadows.trace() is never called, so there are no shadows.");
    }
    trial.shadows.written->require_thread_per_element();
    const Rgb color = trial.colors.download().front();
    if (!is_near(color, Rgb(0), absolute_color_tolerance)) {
        fail("A surface with a wall between it and the only light is not black, but {}.",
             text_of(color));
    }
}

}  // namespace
}  // namespace rb::raycast
