#include "tests/01_raycast/tasks/film_trial.h"
#include "tests/grader/diagnosis.h"

namespace rb::raycast {
namespace {

using namespace grader;

TEST_CASE("a square image, 64x64", "[1.1]") {
    isolate(
        "a square image",
        "Add 0.5 to the pixel's x and y, and then divide by the width and the height, as floats.");
    check_film({64, 64});
}

TEST_CASE("a wide image, 128x32", "[1.1]") {
    isolate("an image that is not square",
            "Are the width and the height mixed up, in an index, a bound or the grid?");
    check_film({128, 32});
}

TEST_CASE("images that do not fill their blocks, 67x41 and 41x67", "[1.1]") {
    check_film({67, 41});
    check_film({41, 67});
}

TEST_CASE("a single pixel", "[1.1]") {
    check_film({1, 1});
}

TEST_CASE("rows and columns longer than any block, 1025x3 and 3x1025", "[1.1]") {
    check_film({1025, 3});
    check_film({3, 1025});
}

TEST_CASE("an image of more than 1024 blocks, 643x421", "[1.1]") {
    isolate("a large image",
            "Is the grid large enough for any size, and does each index fit its type?");
    check_film({643, 421});
}

TEST_CASE("each pixel has a thread", "[1.1][essential]") {
    Trial trial;
    run_first_kernel(trial, {64, 64})->require_thread_per_element();
}

}  // namespace
}  // namespace rb::raycast
