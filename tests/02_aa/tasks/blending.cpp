#include "tests/02_aa/tasks/blending.h"

#include <fmt/format.h>

#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::aa {

using namespace grader;
using enum BlendMistake;

std::vector<Suspect> blend_suspects() {
    return {
        {swapped,
         "Your weights are swapped, so the picture shimmers. alpha is the new sample's weight."},
        {mix_swapped,
         "Your sample gets the history's weight. In mix(a, b, t), t is the weight of b."},
        {fixed_alpha, "Your alpha is always 0.1. Use the one that is passed in."},
        {no_trust, "You ignore the trust, so the first frame is blended with garbage."},
        {trust_as_flag, "You treat any trust above 0 as 1. Multiply the history's weight by it."},
        {fades_in, "Your picture fades in from black: the two weights must add up to 1."},
        {keeps_nan,
         "A NaN in untrusted history reaches your picture: 0 * NaN is NaN. Use a branch."},
        {sample_only, "Your picture is the sample alone, with no history in it."}};
}

Rgb blend_model(float alpha, Rgb sample, History past, Mistakes mistakes) {
    if (mistakes.has(sample_only)) return sample;
    if (mistakes.has(fixed_alpha)) alpha = 0.1F;
    if (mistakes.has(swapped)) alpha = 1 - alpha;
    if (mistakes.has(no_trust) || (mistakes.has(trust_as_flag) && past.trust > 0)) past.trust = 1;
    const float keep =
        mistakes.step("the history's weight", mistakes.step("1 - alpha", 1 - alpha) *
                                                  mistakes.step("the trust", past.trust));
    if (mistakes.has(mix_swapped) && (keep > 0 || mistakes.has(keeps_nan))) {
        return mix(past.color, sample, keep);
    }
    const Rgb kept = keep > 0 || mistakes.has(keeps_nan)
                         ? keep * mistakes.step("the history's colour", past.color)
                         : Rgb(0);
    return kept +
           (mistakes.has(fades_in) ? alpha : mistakes.step("the sample's weight", 1 - keep)) *
               mistakes.step("the sample", sample);
}

bool is_same_color(Rgb actual, Rgb expected) {
    constexpr float tolerance =
        2e-5F;  // the colours here are under 8, so their rounding error is 1e-6
    return is_alike(actual, expected, tolerance);
}

Ingredients blend_ingredients(const Blending& inputs, int i) {
    const auto [color, trust] = inputs.history[i];
    return {.factors = {{"alpha", inputs.alpha}, {"the trust", trust}},
            .terms = {{"the sample", inputs.samples[i]}, {"the history's colour", color}}};
}

void vary_blending(Variations& vary, Blending& inputs) {
    vary.of("`alpha`", inputs.alpha);
    vary.of_each("the history's trust", inputs.history, &History::trust);
    vary.of_each("the history's colour", inputs.history, &History::color);
    vary.of_each("each sample", inputs.samples);
}

Blending uniform_blending(ImageSize size, float alpha, Rgb sample, History past) {
    return {size, alpha, Colors(size.pixel_count(), sample), std::vector(size.pixel_count(), past)};
}

Blending random_blending(ImageSize size, float alpha, std::uint64_t seed) {
    Dice dice(seed);
    Blending inputs{size, alpha, {}, {}};
    for (int i = 0; i < size.pixel_count(); ++i) {
        const float trust = dice.between(0, 1.5F);
        inputs.samples.push_back(3.0F + dice.point(1));
        inputs.history.push_back({3.0F + dice.point(3), trust < 0.5F ? 0 : std::min(trust, 1.0F)});
    }
    return inputs;
}

std::string history_text(const Blending& inputs, int i) {
    const auto [color, trust] = inputs.history[i];
    return fmt::format("alpha {:g}, history {} with trust {:g}", inputs.alpha, text_of(color),
                       trust);
}

}  // namespace rb::aa
