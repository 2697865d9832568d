#include <fmt/format.h>

#include "tests/02_aa/tasks/blending.h"
#include "tests/grader/elements.h"

namespace rb::aa {
namespace {

using namespace grader;

struct Case : Blending {
    static inline const std::vector<Suspect> suspects = blend_suspects();

    Colors run(Trial& trial) const { return run_blend(trial, *this).download(); }

    Colors expected() const { return expected_blend(*this); }

    Rgb model(int i, Mistakes mistakes) const {
        return blend_model(alpha, samples[i], history[i], mistakes);
    }

    static bool agree(int /*i*/, Rgb actual, Rgb expected) {
        return is_same_color(actual, expected);
    }

    static Quantities fields(int /*i*/, Rgb color) { return {color_quantity("the colour", color)}; }
    Ingredients ingredients(int i) const { return blend_ingredients(*this, i); }
    void vary(Variations& vary) { vary_blending(vary, *this); }

    Mismatch describe(int i, Rgb actual, Rgb expected) const {
        return {fmt::format("picture[{}] of {}: sample {}\n{}", i, samples.size(),
                            text_of(samples[i]), history_text(*this, i)),
                text_of(expected), text_of(actual)};
    }
};

void check_pixel(float alpha, Rgb sample, History past) {
    check_elements(Case{uniform_blending({1, 1}, alpha, sample, past)});
}

TEST_CASE("a green sample on a red history", "[2.3]") {
    isolate("a single pixel whose history is fully trusted",
            "The history's weight is 1 - alpha, and the sample's is alpha.");
    check_pixel(0.1F, {0, 1, 0}, {{1, 0, 0}, 1});
}

TEST_CASE("the first frame does not fade in from black", "[2.3]") {
    isolate("a trust of 0",
            "The history's weight, (1 - alpha) * trust, is then 0, and the picture is just the "
            "sample.");
    check_pixel(0.1F, {1, 0.5F, 4}, {Rgb(0), 0});
}

TEST_CASE("a history that was never written holds NaN, or infinity", "[2.3]") {
    check_pixel(0.1F, {1, 0.5F, 4}, {Rgb(NAN), 0});
    check_pixel(0.1F, {1, 0.5F, 4}, {Rgb(infinity), 0});
}

TEST_CASE("a history with a trust of 0.5", "[2.3]") {
    isolate("a trust between 0 and 1",
            "The history's weight is (1 - alpha) * trust, and the sample's is 1 minus that.");
    check_pixel(0.1F, {0, 1, 0}, {{1, 0, 0}, 0.5F});
}

TEST_CASE("alphas of 0.25, 1 and 0", "[2.3]") {
    for (const float alpha : {0.25F, 1.0F, 0.0F}) {
        check_pixel(alpha, {0, 1, 0}, {{1, 0, 0}, 1});
    }
}

TEST_CASE("no pixels, and then more than any block, 1025", "[2.3]") {
    check_elements(Case{random_blending({0, 1}, 0.1F, 1)});
    check_elements(Case{random_blending({1025, 1}, 0.2F, 2)});
}

TEST_CASE("more than 1024 blocks", "[2.3]") {
    isolate("a large picture",
            "Is the grid large enough for any size, and does each index fit its type?");
    check_elements(Case{uniform_blending({270'001, 1}, 0.1F, {0, 1, 0}, {{1, 0, 0}, 1})});
}

TEST_CASE("each pixel is blended by a thread of its own", "[2.3][essential]") {
    Trial trial;
    run_blend(trial, random_blending({4096, 1}, 0.1F, 3))->require_thread_per_element();
}

}  // namespace
}  // namespace rb::aa
