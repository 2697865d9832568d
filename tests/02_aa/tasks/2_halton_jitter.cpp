#include <algorithm>

#include <fmt/format.h>

#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/elements.h"

namespace rb::aa {
namespace {

using namespace grader;

constexpr float tolerance =
    1e-6F;  // rounding is 3e-7, and the smallest digit's weight here is 2e-6

enum class Mistake {
    from_index_0,
    first_weighs_1,
    not_centered,
    doubled,
    one_base,
    bases_swapped,
    integer_division,
    fixed_weight,
    halving_weight
};

float halton(int index, int base, Mistakes mistakes) {
    if (mistakes.has(Mistake::integer_division)) return 0;
    float result = 0;
    const int end = mistakes.is("the loop over the digits", "ends one digit too early")
                        ? base
                        : mistakes.step("the smallest index that still has a digit", 1);
    for (float weight = mistakes.has(Mistake::first_weighs_1)
                            ? 1
                            : mistakes.step("the first digit's weight", 1.0F / base);
         index >= std::max(end, 1); index /= base) {
        mistakes.add("a digit's term", result, weight * mistakes.step("the digit", index % base));
        if (mistakes.has(Mistake::fixed_weight)) continue;
        weight /=
            mistakes.has(Mistake::halving_weight)
                ? 2
                : mistakes.step("the base that the weight is divided by", static_cast<float>(base));
    }
    return result;
}

std::string digits_of(int index, int base) {
    return (index < base ? "" : digits_of(index / base, base)) + std::to_string(index % base);
}

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::from_index_0,
         "Your sequence starts at index 0, in the pixel's corner. Frame 0 uses index 1."},
        {Mistake::first_weighs_1,
         "Your first digit has a weight of 1 instead of 1 / base. The jitter then covers several "
         "pixels, which blurs the picture."},
        {Mistake::not_centered,
         "Your offsets run from 0 to 1, which shifts the picture. Subtract 0.5."},
        {Mistake::doubled,
         "Your offsets are twice as large as they should be. A pixel reaches from -0.5 to 0.5."},
        {Mistake::one_base,
         "Your x and y have the same base, so all offsets lie on a diagonal. y has base 3."},
        {Mistake::bases_swapped, "Your bases are swapped: x has base 2, and y base 3."},
        {Mistake::integer_division,
         "Your halton is always 0, as with the int division 1 / base, or the starter's return."},
        {Mistake::fixed_weight,
         "All your digits have the same weight. Divide the weight by the base after each digit."},
        {Mistake::halving_weight, "Your weights halve in base 3 too. Divide them by the base."}};

    int count;

    std::vector<vec2> run(Trial& trial) const { return run_halton_jitter(trial, count).download(); }

    std::vector<vec2> expected() const { return expected_halton_jitter(count); }

    static vec2 model(int frame, Mistakes mistakes) {
        const int index =
            mistakes.has(Mistake::from_index_0) ? frame : mistakes.step("the index", frame + 1);
        const int y_base =
            mistakes.has(Mistake::one_base) ? 2 : std::max(2, mistakes.step("the base of y", 3));
        vec2 offset(halton(mistakes.step("the index for x", index), 2, mistakes),
                    halton(mistakes.step("the index for y", index), y_base, mistakes));
        if (mistakes.has(Mistake::bases_swapped)) offset = {offset.y, offset.x};
        if (!mistakes.has(Mistake::not_centered)) {
            offset -= mistakes.step("the 0.5 that is subtracted", vec2(0.5F));
        }
        return mistakes.has(Mistake::doubled) ? 2.0F * offset : offset;
    }

    static bool agree(int /*frame*/, vec2 actual, vec2 expected) {
        return is_near(vec3(actual, 0), vec3(expected, 0),
                       tolerance * std::max(1.0F, length(expected)));
    }

    static Quantities fields(int /*frame*/, vec2 offset) { return {{"the offset", offset}}; }

    Mismatch describe(int frame, vec2 actual, vec2 expected) const {
        return {fmt::format("offsets[{}] of {}\nindex {} is {} in base 2, and {} in base 3", frame,
                            count, frame + 1, digits_of(frame + 1, 2), digits_of(frame + 1, 3)),
                text_of(expected), text_of(actual)};
    }
};

TEST_CASE("the first frame", "[2.2]") {
    isolate("index 1, which has a single digit",
            "That digit has a weight of 1 / base, with base 2 for x and 3 for y. Does your loop "
            "run while "
            "the index is above 0?");
    check_elements(Case{1});
}

TEST_CASE("indices of several digits, up to 9", "[2.2]") {
    isolate("indices of several digits",
            "Each step takes index % base, and then divides the index and the weight by the base.");
    check_elements(Case{9});
}

TEST_CASE("more frames than any block, 1025", "[2.2]") {
    check_elements(Case{1025});
}

TEST_CASE("more than 1024 blocks, and indices of 19 digits", "[2.2]") {
    isolate("indices of up to 19 digits",
            "Does your loop take every digit, and does the index fit its type?");
    check_elements(Case{270'001});
}

TEST_CASE("no frames, and then two", "[2.2]") {
    check_elements(Case{0});
    check_elements(Case{2});
}

TEST_CASE("each offset has a thread", "[2.2][essential]") {
    Trial trial;
    run_halton_jitter(trial, 4096)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::aa
