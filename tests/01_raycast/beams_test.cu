// Beams against single rays, which ray_engine_test.cu holds to brute force.
#include "common/device/identity.h"
#include "common/engines/ray/trace.cuh"
#include "common/scene/pinhole.h"
#include "labs/01_raycast/support/cast_beams.h"
#include "tests/support/catch.h"
#include "tests/support/scenes.h"
#include "tests/support/trees.h"

namespace rb {
namespace {

__global__ void single_rays(DeviceBvh bvh, Pinhole camera, ImageSize size, int top,
                            DeviceSpan<Hit> hits) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= hits.size()) return;
    hits[i] = trace_closest(
        bvh, camera.ray_through(film_point(size, i % size.width, top + i / size.width)));
}

struct Outcome {
    int hit = 0;
    int different = 0;
    int on_their_own = 0;  // pixels whose count of nodes is not that of the one to their left
};

// Of the rows from `top` on.
Outcome compare(const Scene& scene, const Camera& camera, ImageSize size = {67, 41}, int top = 0) {
    SceneBuffers buffers(scene, build_bvh(scene));
    DeviceBuffer<Hit> by_rays(size.width * (size.height - top));
    DeviceBuffer<Hit> by_beams(by_rays.size());
    single_rays<<<divide_up(by_rays.size(), 64), 64>>>(
        buffers.view().bvh, Pinhole(camera, size.aspect()), size, top, by_rays);
    cast_beams(buffers.wide_tree(), camera, size, top, by_beams);
    finish_kernels();

    const std::vector<Hit> expected = by_rays.download();
    const std::vector<Hit> found = by_beams.download();
    Outcome outcome;
    for (int i = 0; i < by_rays.size(); ++i) {
        if (found[i].found()) ++outcome.hit;
        if (found[i].primitive != expected[i].primitive || std::isnan(found[i].distance)) {
            ++outcome.different;
        }
        if (i % size.width % 8 != 0 && found[i].nodes_visited != found[i - 1].nodes_visited) {
            ++outcome.on_their_own;
        }
    }
    return outcome;
}

TEST_CASE("beams find what single rays find, from anywhere and with any lens", "[beams]") {
    const int seed = GENERATE(range(0, 24));
    Dice dice(seed);
    Scene scene = random_scene(seed % 2 == 0 ? 60 : 1025, 5, seed);
    if (seed % 5 == 0) scene = scene_of(with_floor(scene.triangles, 1e5F), scene.spheres);
    const float fov_degrees = std::array{40.0F, 170.0F, 0.01F}[seed % 3];
    const auto [a, b, c] = scene.triangles[0];
    const Camera camera{.eye = dice.point(6),
                        .target = mix(a, b, 0.5F),
                        .up = dice.direction(),
                        .fov_degrees = fov_degrees};
    const Outcome outcome = compare(scene, camera, {67, 41}, seed % 4);
    CHECK(outcome.hit > 0);
    CHECK(outcome.different == 0);
}

TEST_CASE("no beam loses a ray that runs along the edges of boxes", "[beams]") {
    // Each pixel's centre falls on a corner of the tiles, and the middle ray along an axis.
    const float scale = GENERATE(1.0F, 0.001F, 1000.0F);
    const float offset = GENERATE(0.0F, 300.0F);
    const auto corner = [&](int x, int y) { return scale * (vec3(4 * x, 4 * y, -20.5F) + offset); };
    std::vector<Triangle> tiles;
    for (int x = -9; x < 9; ++x) {
        for (int y = -6; y < 6; ++y) {
            tiles.push_back({corner(x, y), corner(x + 1, y), corner(x + 1, y + 1)});
            tiles.push_back({corner(x, y), corner(x + 1, y + 1), corner(x, y + 1)});
        }
    }
    const Outcome outcome = compare(
        scene_of(tiles), {.eye = vec3(scale * offset), .target = corner(0, 0), .fov_degrees = 90});
    CHECK(outcome.hit == 67 * 41);
    CHECK(outcome.on_their_own == 0);
    // A GPU may round a ray otherwise in each kernel, and here that decides between neighbours.
    if (device_is_emulated) CHECK(outcome.different == 0);
}

TEST_CASE("a tile with more triangles than pixels is left to single rays", "[beams]") {
    const Outcome outcome = compare(knot_scene(30000), {.eye = {0, 0, 5}, .target = vec3(0)});
    CHECK(outcome.on_their_own > 0);
    CHECK(outcome.different == 0);
}

TEST_CASE("beams cope with one pixel, and with an empty scene", "[beams]") {
    const Camera camera{.eye = {0, 0, 5}, .target = vec3(0), .fov_degrees = 120};
    CHECK(compare(scene_of({wall_at(0)}), camera, {1, 1}).hit == 1);
    const Outcome empty = compare(scene_of({}), camera);
    CHECK(empty.hit == 0);
    CHECK(empty.different == 0);
}

}  // namespace
}  // namespace rb
