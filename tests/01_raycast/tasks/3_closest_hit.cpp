// Task 3's tests. Those that hold for any way of finding hits serve tasks 5 and 6 too.
#include "tests/01_raycast/tasks/hit_trial.h"
#include "tests/grader/diagnosis.h"

namespace rb::raycast {
namespace {

const Ray forward{{0, 0, 0}, {0, 0, -1}, infinity};
const Ray backward{{0, 0, 0}, {0, 0, 1}, infinity};

TEST_CASE("a sphere ahead of the ray, beside it and behind it", "[1.3]") {
    grader::isolate(
        "a single sphere",
        "Check distance_to_sphere: the half chord is a square root, and a miss is `infinity`.");
    const Scene scene = scene_of({}, {{{0, 0, -5}, 2}});
    check_hits(
        scene,
        {forward, {{1, 0, 0}, {0, 0, -1}, infinity}, {{3, 0, 0}, {0, 0, -1}, infinity}, backward});
}

TEST_CASE("a ray that starts inside a sphere", "[1.3]") {
    grader::isolate("a ray that starts inside a sphere",
                    "There the nearer root is negative, and the hit is the farther one.");
    check_hits(scene_of({}, {{{0, 0, 0}, 3}}), {forward});
    check_hits(scene_of({}, {{{0, 0, -1}, 3}}), {forward, backward});
}

TEST_CASE("a tiny sphere, a tiny distance ahead", "[1.3]") {
    grader::isolate("a sphere of radius 2e-6",
                    "Does your test compare with a fixed small number? Compare with 0.");
    check_hits(scene_of({}, {{{0, 0, -5e-6F}, 2e-6F}}), {forward, backward});
}

TEST_CASE("the nearest of several, in any order", "[1.3][1.5][1.6]") {
    check_hits(scene_of({wall_at(-2), wall_at(-3), wall_at(4), wall_at(1)}), {forward, backward});
    check_hits(scene_of({}, {{{0, 0, -3}, 1}, {{0, 0, -9}, 1}, {{0, 0, 9}, 1}, {{0, 0, 3}, 1}}),
               {forward, backward});
    check_hits(scene_of({wall_at(-2), wall_at(8)}, {{{0, 0, -5}, 1}, {{0, 0, 5}, 1}}),
               {forward, backward});
}

TEST_CASE("equal distances go to the lowest primitive", "[1.3][1.5][1.6]") {
    grader::isolate("hits at equal distances",
                    "Pass every result to keep_nearer, which breaks ties.");
    std::vector<Triangle> walls(40, wall_at(-2));
    walls[0] = wall_at(-3);
    check_hits(scene_of(walls, std::vector<Sphere>(9, {{0, 0, 5}, 1})), {forward, backward});
}

TEST_CASE("nothing beyond a ray's max_distance counts", "[1.3][1.5][1.6]") {
    grader::isolate("a ray that has a max_distance", "Start from no_hit(ray).");
    const Scene scene = scene_of({wall_at(-2)}, {{{0, 0, 5}, 1}});
    check_hits(scene, {{{0, 0, 0}, {0, 0, -1}, 2.1F},
                       {{0, 0, 0}, {0, 0, -1}, 1.9F},
                       {{0, 0, 0}, {0, 0, 1}, 4.1F},
                       {{0, 0, 0}, {0, 0, 1}, 3.9F},
                       idle_ray()});
}

TEST_CASE("0, 1 and 1025 rays", "[1.3][1.5][1.6]") {
    grader::isolate(
        "many rays, in more than one block",
        "A ray's index is its thread's index in the whole grid. A primitive's index does not "
        "depend on the block.");
    const Scene scene = random_scene(70, 5, 1);
    for (const int count : {0, 1, 1025}) {
        check_hits(scene, clear_cut_rays(scene, count));
    }
}

TEST_CASE("no triangles, no spheres, or neither", "[1.3][1.5][1.6]") {
    for (const Scene& scene :
         {random_scene(0, 20, 2), random_scene(1, 0, 3), random_scene(0, 0, 4)}) {
        check_hits(scene, clear_cut_rays(scene, 256));
    }
}

TEST_CASE("1025 triangles among spheres", "[1.3][1.5][1.6]") {
    grader::isolate("more triangles than a block has threads",
                    "Is every one of them tested once, and under its own number?");
    const Scene scene = random_scene(1025, 12, 5);
    check_hits(scene, clear_cut_rays(scene, 1024));
}

TEST_CASE("each ray of a large batch has a thread", "[1.3][1.5][1.6][essential]") {
    const Scene scene = random_scene(8, 2, 6);
    HitTrial(scene, clear_cut_rays(scene, 4096)).hits->require_thread_per_element();
}

}  // namespace
}  // namespace rb::raycast
