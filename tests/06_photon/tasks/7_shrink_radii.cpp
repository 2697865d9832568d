#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"

namespace rb::photon {
namespace {

using namespace grader;

enum class Mistake { no_root, keeps_all, forgets, divides_by_zero, grows };
using enum Mistake;

struct ShrinkCase {
    static inline const std::vector<Suspect> suspects{
        {no_root,
         "You multiply the radius by the ratio. That is for the area, so take its square root."},
        {keeps_all, "You add all that were found to `photons`. A pixel keeps only alpha of them."},
        {forgets,
         "You replace `photons`, so the disc goes on shrinking as fast as in the first pass. Add "
         "to it."},
        {divides_by_zero, "A pixel that has never found a photon gets 0 / 0. Leave it as it is."},
        {grows, "Your ratio is upside down, so the discs grow."}};

    std::vector<Progress> progress;
    std::vector<int> found;
    float alpha = 0.5F;

    std::vector<Progress> expected() const {
        std::vector<Progress> after = progress;
        float largest = 0;
        reference::shrink_radii(alpha, host_span(found), host_span(after), {&largest, 1});
        return after;
    }

    std::vector<Progress> run(Trial& trial) const {
        return run_shrink_radii(trial, alpha, found, progress, 0).progress.contents();
    }

    Progress model(int i, Mistakes mistakes) const {
        const auto [radius, before] = progress[i];
        if (found[i] == 0 && !mistakes.has(divides_by_zero)) return progress[i];
        const auto added = static_cast<float>(found[i]);
        const float fraction = mistakes.step("alpha", alpha);
        const float kept = mistakes.step(
            "N + alpha * M", mistakes.step("the N in the numerator", before) +
                                 mistakes.step("the alpha in the ratio", fraction) * added);
        const float old = mistakes.is("the N in the denominator", "has been updated already")
                              ? kept
                              : mistakes.step("the N in the denominator", before);
        const float all = old + mistakes.step("the M in the denominator", added);
        const float ratio = mistakes.has(grows) ? all / kept : kept / all;
        return {
            mistakes.step("the old radius", radius) *
                (mistakes.has(no_root) ? ratio
                                       : mistakes.step("the radius's factor", std::sqrt(ratio))),
            (mistakes.has(forgets) ? 0 : before) +
                (mistakes.has(keeps_all) ? 1 : fraction) * added};
    }

    static bool agree(int /*i*/, Progress actual, Progress expected) {
        return is_close(Rgb(actual.radius), Rgb(expected.radius)) &&
               is_close(actual.photons, expected.photons);
    }

    static Quantities fields(int /*i*/, Progress pixel) {
        return {{"`photons`", pixel.photons}, {"the radius", pixel.radius}};
    }
    Progress before(int i) const { return progress[i]; }

    Ingredients ingredients(int i) const {
        const float kept = progress[i].photons + alpha * found[i];
        return {{{"alpha", alpha},
                 {"the ratio of the areas", kept / (progress[i].photons + found[i])},
                 {"the old radius", progress[i].radius}}};
    }

    void vary(Variations& vary) { vary.of("`alpha`", alpha); }

    Mismatch describe(int i, Progress actual, Progress expected) const {
        const auto text = [](Progress pixel) {
            return fmt::format("radius {:g}, photons {:g}", pixel.radius, pixel.photons);
        };
        return {fmt::format("progress[{}], with {}, which has found {}; alpha is {:g}", i,
                            text(progress[i]), found[i], alpha),
                text(expected), text(actual)};
    }
};

ShrinkCase many(int count) {
    Dice dice(count);
    ShrinkCase inputs{{}, {}, 0.7F};
    for (int i = 0; i < count; ++i) {
        inputs.progress.push_back({dice.between(0.01F, 0.9F), dice.between(1, 90)});
        inputs.found.push_back(i % 9);
    }
    return inputs;
}

float largest_of(const ShrinkCase& inputs, float before = 0) {
    Trial trial;
    return run_shrink_radii(trial, inputs.alpha, inputs.found, inputs.progress, before)
        .largest.contents()
        .front();
}

TEST_CASE("a first pass, and a later one", "[6.7]") {
    isolate("a pixel's update",
            "The radius is multiplied by the square root of (N + alpha * M) / (N + M), with the "
            "old N.");
    check_elements(ShrinkCase{{{2, 0}, {2, 10}}, {8, 30}});
}

TEST_CASE("a pixel that finds nothing stays as it is", "[6.7]") {
    check_elements(ShrinkCase{{{2, 10}, {2, 0}}, {0, 0}});
}

TEST_CASE("1025 pixels shrink, and none", "[6.7]") {
    check_elements(many(1025));
    check_elements(many(0));
}

TEST_CASE("the largest radius is found wherever it is", "[6.7]") {
    isolate("the largest radius",
            "Each step of the reduction keeps the greater of two radii, and every warp's result "
            "must reach atomicMax, as its bits.");
    for (const int place : {0, 1, 15, 16, 31, 32, 100, 255, 700, 1023, 1024, 1030}) {
        ShrinkCase inputs = many(1031);
        inputs.progress[place] = {3, 5};
        inputs.found[place] = 0;
        const float largest = largest_of(inputs);
        if (largest == 3) continue;
        inputs.found[place] = 1;
        fail_with(
            {{largest > 0 && largest < 1e-30F,
              "You convert the radius to an integer. atomicMax needs its bits: __float_as_int."},
             {largest > 3 && largest < 3000,
              "Your result is above every radius. Each step keeps the greater of two, and does not "
              "add them."},
             {place > 0 && place < 32 && largest_of(inputs) < 1,
              "Not all of a warp's radii reach the lane that calls atomicMax."},
             {largest_of(inputs) > 2.5F,
              "You leave out pixels that have found nothing this time. Their discs must fit the "
              "cells too."}},
            message_of(
                {fmt::format(
                     "largest[0], when pixel {} of 1,031 has the radius 3, and all others under 1",
                     place),
                 "3", fmt::format("{:g}", largest)}));
    }
}

TEST_CASE("the largest radius is taken after shrinking, among the pixels that have photons",
          "[6.7]") {
    const float largest = largest_of({{{2, 0}, {9, 0}, {1, 4}}, {8, 0, 0}, 0.25F});
    if (!is_close(largest, 1)) {
        fail_with({{largest == 9,
                    "You count pixels that have no photons. They never shrink, so neither would "
                    "the cells."},
                   {largest == 2, "You take the radius from before it has shrunk."}},
                  message_of({"largest[0], when one radius shrinks from 2 to 1, and a pixel "
                              "without photons has 9",
                              "1", fmt::format("{:g}", largest)}));
    }
    if (const float kept = largest_of(many(50), 7); kept != 7) {
        fail_on({"largest[0], when it was 7 before, and no radius is above 1", "7",
                 fmt::format("{:g}", kept)});
    }
}

TEST_CASE("threads do a reduction before they use largest[0]", "[6.7][essential]") {
    constexpr int count = 4096;
    const ShrinkCase inputs = many(count);
    Trial trial;
    const Shrunk result = run_shrink_radii(trial, inputs.alpha, inputs.found, inputs.progress, 0);
    require_thread_for_each(*result.progress.bytes, "pixel");
    if (result.largest->accesses() <= 2 * count / 32) return;
    fail(
        "It used largest[0] {} times, for 4,096 pixels. Atomics on one word wait for each other.\n"
        "Find the largest radius of a warp or a block first, and let one thread write it.",
        with_commas(result.largest->accesses()));
}

}  // namespace
}  // namespace rb::photon
