#include "tests/01_raycast/tasks/camera_trial.h"
#include "tests/grader/diagnosis.h"
#include "tests/support/dice.h"

namespace rb::raycast {
namespace {

using namespace grader;

// The middle, the edges and a corner come first: a failure there can be checked by hand.
std::vector<vec2> film_of(int count) {
    std::vector<vec2> film{{0.5, 0.5}, {1, 0.5}, {0.5, 0}, {0, 1}};
    Dice dice(12);
    while (std::ssize(film) < count) {
        film.emplace_back(0.5F + dice.point(0.5F));
    }
    film.resize(count);
    return film;
}

void check_rays(const Camera& camera, float aspect, int count = 1024) {
    check_camera_rays(camera, aspect, film_of(count));
}

const Camera plain_camera{.eye = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = 90};

TEST_CASE("a camera at the origin that looks down -z", "[1.2]") {
    check_rays(plain_camera, 1);
}

TEST_CASE("wide and tall images", "[1.2]") {
    isolate("an aspect other than 1", "It scales the film's width, and nothing else.");
    check_rays(plain_camera, 2);
    check_rays(plain_camera, 41.0F / 67);
}

TEST_CASE("narrow and wide fields of view", "[1.2]") {
    isolate("a field of view other than 90 degrees",
            "Half the film's height is the tangent of half the fov.");
    for (const float fov_degrees : {10.0F, 40.0F, 140.0F}) {
        check_rays({.eye = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = fov_degrees}, 1);
    }
}

TEST_CASE("a camera that has moved and turned", "[1.2]") {
    isolate("a camera away from the origin, whose target is not 1 away",
            "Is `forward` target - eye, and is each axis of length 1?");
    check_rays({.eye = {-3, 2, -5}, .target = {4, 2, 1}, .fov_degrees = 50}, 1.5F);
}

TEST_CASE("an up that is not perpendicular to the view, or not of length 1", "[1.2]") {
    isolate("an `up` that is slanted",
            "Normalize right, and make the true up from right and forward.");
    check_rays({.eye = {1, 6, 2}, .target = {0, 0, -1}, .fov_degrees = 50}, 1.5F);
    check_rays({.eye = {1, -2, 3}, .target = {-40, 7, 9}, .up = {1, 2, -3}, .fov_degrees = 65},
               1.5F);
}

TEST_CASE("0, 1 and 1025 points", "[1.2]") {
    for (const int count : {0, 1, 1025}) {
        check_rays(plain_camera, 1, count);
    }
}

TEST_CASE("each ray has a thread", "[1.2][essential]") {
    Trial trial;
    run_camera_rays(trial, plain_camera, 1, film_of(4096))->require_thread_per_element();
}

}  // namespace
}  // namespace rb::raycast
