#include "tests/02_aa/tasks/reproject_case.h"
#include "tests/support/dice.h"

namespace rb::aa {
namespace {

using namespace grader;

const Camera plain{.eye = vec3(0), .target = {0, 0, -1}, .fov_degrees = 90};
const Camera tilted{
    .eye = {-3, 2, 1}, .target = {1, -1, -4}, .up = {0.3F, 1, 0}, .fov_degrees = 50};

Camera moved(Camera camera, vec3 eye_step, vec3 target_step) {
    camera.eye += eye_step;
    camera.target += target_step;
    return camera;
}

Camera shifted(const Camera& camera, vec3 step) {
    return moved(camera, step, step);
}

// All pixels have the same depth. The last picture is noise in steps of 1/8, which can be mixed by hand.
ReprojectCase move_of(ImageSize size, const Camera& before, const Camera& now, float depth) {
    Dice dice(size.width);
    Colors noise(size.pixel_count());
    for (int i = 0; i < size.pixel_count(); ++i) {
        constexpr int period = 1009;
        noise[i] = i < period ? round(4.0F + dice.point(4)) / 8.0F : noise[i - period];
    }
    return {{size, Pinhole(before, size.aspect()), Pinhole(now, size.aspect())},
            std::vector(size.pixel_count(), depth),
            noise};
}

// Patches at depths from 2 to 12, and some of background.
ReprojectCase with_varied_depths(ReprojectCase inputs) {
    const int width = inputs.move.size.width;
    for (int i = 0; float& depth : inputs.depths) {
        depth = Dice(i % width / 5 + 1000 * (i / width / 4)).between(2, 15);
        if (depth > 12) depth = infinity;
        ++i;
    }
    return inputs;
}

void check_motion(ReprojectCase inputs) {
    inputs.checks_history = false;
    check_elements(inputs);
}

TEST_CASE("the motion of one pixel, after a step to the right and a step up", "[2.4]") {
    isolate("the motion after a step",
            "From the old eye, the point lies at now.eye - before.eye + depth * direction. Divide "
            "that by its component along forward, and project it onto the film's edge vectors.");
    check_motion(move_of({1, 1}, plain, shifted(plain, {1, 0, 0}), 4));
    check_motion(move_of({1, 1}, plain, shifted(plain, {0, 1, 0}), 2));
}

TEST_CASE("a camera that stands still has no motion", "[2.4]") {
    isolate("a camera that stands still",
            "The step now.eye - before.eye is then 0, wherever the eye is, and each pixel's "
            "history is its own colour.");
    check_elements(move_of({1, 1}, plain, plain, 4));
    check_motion(move_of({5, 3}, tilted, tilted, 4));
}

TEST_CASE("a step of a fraction of a pixel mixes its neighbours", "[2.4]") {
    isolate("a history between pixels",
            "Check the four pixels' indices, their weights, and the formula for the trust.");
    check_elements(move_of({3, 3}, plain, shifted(plain, {-0.5F, 0, 0}), 4));
    check_elements(move_of({3, 3}, plain, shifted(plain, {0.25F, 0.75F, 0}), 4));
}

TEST_CASE("history from beyond each of the four borders is dropped", "[2.4]") {
    isolate("an image that is not square, and positions beyond its borders",
            "Are the width and the height mixed up, in an index or in the test for outside?");
    check_elements(move_of({8, 6}, plain, shifted(plain, {2, 1.5F, 0}), 4));
    check_elements(move_of({8, 6}, plain, shifted(plain, {-2, -1.5F, 0}), 4));
}

TEST_CASE("the motion of the background: none for a step, and some for a turn", "[2.4]") {
    isolate("a depth of infinity", "Such a point has a direction and no position.");
    check_motion(move_of({3, 3}, plain, shifted(plain, {1, 0, 0}), infinity));
    check_motion(move_of({5, 3}, plain, moved(plain, vec3(0), {0.2F, 0.1F, 0}), infinity));
}

TEST_CASE("the motion of a pixel beside a near object is the object's", "[2.4]") {
    isolate("depths that differ", "Take nearest_depth of the pixel's own x and y.");
    ReprojectCase inputs = move_of({5, 3}, plain, shifted(plain, {0.5F, 0, 0}), 8);
    inputs.depths[7] = 1;
    check_motion(inputs);
}

TEST_CASE("points that were behind the camera, after a step back and a half turn", "[2.4]") {
    isolate("points behind the old camera", "Their motion is vec2(unseen), and their trust 0.");
    check_elements(move_of({1, 1}, plain, shifted(plain, {0, 0, 3}), 2));
    check_elements(move_of({5, 3}, plain, moved(plain, vec3(0), {0.1F, 0, 2}), infinity));
}

TEST_CASE("a camera that moves, turns and zooms, 67x41 and 41x67", "[2.4]") {
    isolate("a camera that turns and zooms",
            "The ray is that of move.now. The forward vector and both edge vectors are those of "
            "move.before.");
    Camera now = moved(tilted, {0.2F, -0.1F, 0.3F}, {-0.3F, 0.2F, 0});
    now.fov_degrees = 54;
    check_elements(with_varied_depths(move_of({67, 41}, tilted, now, 0)));
    check_elements(with_varied_depths(move_of({41, 67}, now, tilted, 0)));
}

TEST_CASE("moves of images longer than any block, 1025x3 and 3x1025", "[2.4]") {
    Camera narrow = plain;
    narrow.fov_degrees = 0.3F;
    check_elements(
        with_varied_depths(move_of({1025, 3}, narrow, shifted(narrow, {0.1F, 0.002F, 0}), 0)));
    check_elements(
        with_varied_depths(move_of({3, 1025}, plain, shifted(plain, {0.002F, 0.1F, 0}), 0)));
}

TEST_CASE("the motion of more than 1024 blocks, 643x421", "[2.4]") {
    check_motion(move_of({643, 421}, plain, shifted(plain, {0.1F, 0, 0}), 4));
}

TEST_CASE("each pixel has a thread", "[2.4][essential]") {
    const ReprojectCase inputs = move_of({64, 64}, plain, plain, 4);
    Trial trial;
    const auto [motion, history] =
        run_reproject(trial, inputs.move, inputs.depths, inputs.last_picture);
    motion->require_thread_per_element();
    history->require_thread_per_element();
}

}  // namespace
}  // namespace rb::aa
