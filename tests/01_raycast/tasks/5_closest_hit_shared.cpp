// What task 5 must do beyond the tests that it shares with task 3.
#include "tests/01_raycast/tasks/hit_trial.h"

namespace rb::raycast {
namespace {

using namespace grader;

TEST_CASE("triangles that fill their tiles exactly", "[1.5]") {
    const Scene scene = random_scene(2048, 0, 7);
    check_hits(scene, clear_cut_rays(scene, 1024));
}

TEST_CASE("67 rays, so that some threads have none", "[1.5]") {
    const Scene scene = random_scene(1500, 0, 8);
    check_hits(scene, clear_cut_rays(scene, 67));
}

TEST_CASE("the threads of a block share the loading", "[1.5]") {
    constexpr int triangle_count = 1024;
    constexpr int min_loaders = 4;
    const Scene scene = random_scene(triangle_count, 0, 9);
    const HitTrial trial(scene, clear_cut_rays(scene, 32));
    // If every thread reads every triangle, only the last thread is recorded. The next test reports
    // that mistake.
    const bool all_read_all = trial.triangles->accesses() >= 32 * triangle_count;
    const auto loaders = std::ssize(trial.triangles->elements_by_thread());
    if (loaders < min_loaders && !all_read_all) {
        fail("Of the whole block, {} loaded the {} triangles. Let each load its part of the tile.",
             count_of(loaders, "thread"), triangle_count);
    }
}

TEST_CASE("a block reads each triangle from global memory once", "[1.5][essential]") {
    // Even a block of 32 threads that reads each of the 9 floats by itself stays under this.
    constexpr int ray_count = 1024;
    constexpr int max_reads = ray_count / 3;
    const Scene scene = random_scene(256, 0, 10);
    const HitTrial trial(scene, clear_cut_rays(scene, ray_count));
    const std::int64_t reads = trial.triangles->accesses() / std::ssize(scene.triangles);
    if (reads < 1) fail("Some triangles were never read as geometry.triangles[i].");
    if (reads > max_reads) {
        fail(
            "For {} rays, each triangle was read from global memory {} times. Through shared "
            "memory it is read once for each block.",
            ray_count, reads);
    }
}

}  // namespace
}  // namespace rb::raycast
