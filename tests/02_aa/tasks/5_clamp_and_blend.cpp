#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "tests/02_aa/tasks/blending.h"
#include "tests/grader/elements.h"

namespace rb::aa {
namespace {

using namespace grader;
using glm::ivec2;

enum class Mistake {
    unclamped = static_cast<int>(BlendMistake::count),
    after_blend,
    cross_only,
    no_center,
    black_border,
    wraps_around,
    min_from_0,
    min_from_1,
    up_and_left,
    sample_up_and_left,
    no_halo_32x8,
    no_halo_16x16
};

std::vector<Suspect> all_suspects() {
    constexpr const char* no_halo =
        "Your pixels at a block's edge do not see their neighbours in the next block. The tile "
        "needs a halo.";
    std::vector<Suspect> suspects = blend_suspects();
    suspects.insert(
        suspects.end(),
        {{Mistake::unclamped,
          "Your history is not clamped, so ghosts stay. clamp() returns its result."},
         {Mistake::after_blend,
          "You clamp the blended colour. Clamp the history first, and then blend."},
         {Mistake::cross_only,
          "You leave out the four diagonal neighbours. All nine samples count."},
         {Mistake::no_center, "You leave out the pixel's own sample. All nine count."},
         {Mistake::black_border,
          "Beyond the image's border you see black. Repeat the nearest sample there."},
         {Mistake::wraps_around,
          "Left of the image you see its right side: unsigned numbers have no -1. Use ints."},
         {Mistake::min_from_0,
          "Your minimum starts at 0, and so stays there. Start from a sample."},
         {Mistake::min_from_1,
          "Your minimum starts at 1, but light can be brighter. Start from a sample."},
         {Mistake::up_and_left,
          "Your 3x3 lies one pixel up and left. In the tile, a pixel is 1 further on for the "
          "halo."},
         {Mistake::sample_up_and_left,
          "You blend in the sample from one pixel up and left. In the tile, it is 1 further on."},
         {Mistake::no_halo_32x8, no_halo},
         {Mistake::no_halo_16x16, no_halo}});
    return suspects;
}

bool is_seen(ivec2 pixel, ivec2 step, Mistakes mistakes) {
    const auto stays_in = [&](ivec2 block) {
        return (pixel + block + step) / block == pixel / block + 1;
    };
    if (mistakes.has(Mistake::cross_only) && step.x != 0 && step.y != 0) return false;
    if (mistakes.has(Mistake::no_center) && step == ivec2(0)) return false;
    if (mistakes.has(Mistake::no_halo_32x8)) return stays_in({32, 8});
    return !mistakes.has(Mistake::no_halo_16x16) || stays_in({16, 16});
}

struct Case : Blending {
    static inline const std::vector<Suspect> suspects = all_suspects();

    Colors run(Trial& trial) const {
        return download_image(run_clamp_and_blend(trial, *this).picture, size);
    }

    Colors expected() const { return expected_clamp_and_blend(*this); }

    ivec2 nearest_inside(ivec2 pixel) const {
        return clamp(pixel, ivec2(0), ivec2(size.width, size.height) - 1);
    }

    Rgb sample_at(ivec2 pixel, Mistakes mistakes) const {
        if (mistakes.has(Mistake::wraps_around)) {
            pixel = {pixel.x < 0 ? size.width : pixel.x, pixel.y < 0 ? size.height : pixel.y};
        }
        const ivec2 inside = nearest_inside(pixel);
        if (inside != pixel && mistakes.has(Mistake::black_border)) return Rgb(0);
        return samples[inside.y * size.width + inside.x];
    }

    static bool loops_reach(ivec2 step, Mistakes mistakes) {
        if (!mistakes.visits("the loop across the 3x3", step.x + 1, 3) ||
            !mistakes.visits("the loop down the 3x3", step.y + 1, 3)) {
            return false;
        }
        return std::max(step.x, step.y) < 1 ||
               !mistakes.is("each loop over the 3x3", "ends one item too early");
    }

    Rgb model(int i, Mistakes mistakes) const {
        const ivec2 pixel = mistakes.step("the position that each slot of the tile is loaded from",
                                          ivec2(i % size.width, i / size.width));
        const Rgb own = sample_at(pixel, mistakes);
        const bool lacks_own =
            mistakes.has(Mistake::no_center) || mistakes.has(Mistake::up_and_left);
        Rgb least = lacks_own ? Rgb(infinity) : own;
        if (mistakes.has(Mistake::min_from_1)) least = Rgb(1);
        Rgb greatest = lacks_own ? Rgb(0) : own;
        for (int n = 0; n < 9; ++n) {
            const ivec2 step(n % 3 - 1, n / 3 - 1);
            if (!is_seen(pixel, step, mistakes) || !loops_reach(step, mistakes)) continue;
            const Rgb neighbour =
                sample_at(pixel + mistakes.step("a neighbour's offset from the pixel", step) -
                              (mistakes.has(Mistake::up_and_left) ? 1 : 0),
                          mistakes);
            for (int channel = 0; channel < 3; ++channel) {
                if (!mistakes.visits("the loop over the channels", channel, 3)) continue;
                least[channel] =
                    mistakes.least("the update of the minimum", least[channel], neighbour[channel]);
                greatest[channel] = mistakes.greatest("the update of the maximum",
                                                      greatest[channel], neighbour[channel]);
            }
        }
        if (mistakes.has(Mistake::min_from_0)) least = Rgb(0);
        const Rgb sample =
            sample_at(mistakes.step("the position of the pixel's own sample", pixel) -
                          (mistakes.has(Mistake::sample_up_and_left) ? 1 : 0),
                      mistakes);
        History past = history[i];
        if (mistakes.has(Mistake::after_blend)) {
            return clamp(blend_model(alpha, sample, past, mistakes), least, greatest);
        }
        if (!mistakes.has(Mistake::unclamped)) {
            if (mistakes.is("clamp", "gets the maximum before the minimum")) {
                std::swap(least, greatest);
            }
            if (!mistakes.is("the clamp", "has no lower limit")) {
                past.color = max(past.color, least);
            }
            if (!mistakes.is("the clamp", "has no upper limit")) {
                past.color = min(past.color, greatest);
            }
        }
        return blend_model(alpha, sample, past, mistakes);
    }

    static bool agree(int /*i*/, Rgb actual, Rgb expected) {
        return is_same_color(actual, expected);
    }

    ImageSize shape() const { return size; }
    static Quantities fields(int /*i*/, Rgb color) { return {color_quantity("the colour", color)}; }
    Ingredients ingredients(int i) const { return blend_ingredients(*this, i); }
    void vary(Variations& vary) { vary_blending(vary, *this); }

    Mismatch describe(int i, Rgb actual, Rgb expected) const {
        int channel = 0;
        while (channel < 2 && is_same_color(Rgb(actual[channel]), Rgb(expected[channel]))) {
            ++channel;
        }
        std::string input =
            fmt::format("{}\n{}\nthe {} of the samples around it:", pixel_text("picture", i, size),
                        history_text(*this, i), std::array{"red", "green", "blue"}[channel]);
        for (int n = 0; n < 9; ++n) {
            const ivec2 pixel(i % size.width + n % 3 - 1, i / size.width + n / 3 - 1);
            input += fmt::format("{}{:>10}", n % 3 == 0 ? "\n" : "",
                                 nearest_inside(pixel) == pixel
                                     ? fmt::format("{:g}", sample_at(pixel, Mistakes(0))[channel])
                                     : "outside");
        }
        return {input, text_of(expected), text_of(actual)};
    }
};

TEST_CASE("a red ghost on a green picture disappears at once", "[2.5]") {
    check_elements(Case{uniform_blending({3, 3}, 0.1F, {0, 1, 0}, {{1, 0, 0}, 1})});
}

TEST_CASE("one bright sample lets its eight neighbours keep their history", "[2.5]") {
    isolate(
        "samples that differ from their neighbours",
        "Check that the minimum and the maximum cover all of the 3x3, in each channel, and that "
        "clamp gets them in that order.");
    Case inputs{uniform_blending({5, 5}, 0.25F, Rgb(1), {{2, 8, 0}, 1})};
    inputs.samples[12] = Rgb(4);
    check_elements(inputs);
}

TEST_CASE("a history with a trust of 0 may hold NaN", "[2.5]") {
    check_elements(Case{uniform_blending({3, 3}, 0.1F, {1, 0.5F, 4}, {Rgb(NAN), 0})});
}

TEST_CASE("random samples and trusts, with an alpha of 0", "[2.5]") {
    isolate("samples that differ in every pixel",
            "Check the tile's indices, [row][column] with 1 added for the halo, and the trust.");
    check_elements(Case{random_blending({4, 4}, 0, 1)});
}

TEST_CASE("a single pixel, a single row and a single column", "[2.5]") {
    for (const ImageSize size : {ImageSize{1, 1}, {7, 1}, {1, 7}}) {
        check_elements(Case{random_blending(size, 0.1F, 2)});
    }
}

TEST_CASE("neighbours in other blocks, 64x64", "[2.5]") {
    isolate(
        "more than one block",
        "Check where each block's tile starts in the image, and that all of its halo is loaded.");
    check_elements(Case{random_blending({64, 64}, 0.1F, 3)});
}

TEST_CASE("images that do not fill their blocks, 67x41 and 41x67", "[2.5]") {
    isolate("an image that is not square, and does not fill its blocks",
            "Are the width and the height mixed up, in an index, a bound or the grid?");
    check_elements(Case{random_blending({67, 41}, 0.3F, 4)});
    check_elements(Case{random_blending({41, 67}, 0.3F, 5)});
}

TEST_CASE("rows and columns longer than any block, 1025x3 and 3x1025", "[2.5]") {
    check_elements(Case{random_blending({1025, 3}, 0.1F, 6)});
    check_elements(Case{random_blending({3, 1025}, 0.1F, 7)});
}

TEST_CASE("each pixel has a thread, and a block shares its samples", "[2.5][essential]") {
    // Without a tile it is 8.8 or more. Blocks of 8x8 that read each float by itself, and then their
    // own samples again, stay under this.
    constexpr double max_reads = 8;
    Case inputs{random_blending({64, 64}, 0.1F, 8)};
    for (History& past : inputs.history) {
        past.trust = 1;
    }
    Trial trial;
    const auto [samples, picture] = run_clamp_and_blend(trial, inputs);
    picture->require_thread_per_element();
    const double reads = static_cast<double>(samples->accesses()) / samples->size();
    if (reads > max_reads) {
        fail(
            "Each sample was read from global memory {} times. Through a tile in shared memory it "
            "is about 1.3.",
            fixed(reads, 1));
    }
    const auto loaders = std::ssize(samples->elements_by_thread());
    if (loaders < samples->size() / 16) {
        fail("In the whole grid, {} loaded the 4,096 samples. Let each load its part of the tile.",
             count_of(loaders, "thread"));
    }
}

}  // namespace
}  // namespace rb::aa
