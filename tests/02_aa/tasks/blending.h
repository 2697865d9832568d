// What the tests of tasks 3 and 5 share: inputs, and the mistakes of the blend itself.
#pragma once

#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/diagnosis.h"

namespace rb::aa {

enum class BlendMistake {
    swapped,
    mix_swapped,
    fixed_alpha,
    no_trust,
    trust_as_flag,
    fades_in,
    keeps_nan,
    sample_only,
    count
};

std::vector<grader::Suspect> blend_suspects();

Rgb blend_model(float alpha, Rgb sample, History past, grader::Mistakes mistakes);

bool is_same_color(Rgb actual, Rgb expected);

grader::Ingredients blend_ingredients(const Blending& inputs, int i);
void vary_blending(grader::Variations& vary, Blending& inputs);

// All pixels are the same.
Blending uniform_blending(ImageSize size, float alpha, Rgb sample, History past);

// With random samples, and a history that is often outside their range. A third of the pixels each
// have a trust of 1, of 0, and of between 0.5 and 1.
Blending random_blending(ImageSize size, float alpha, std::uint64_t seed);

// Such as "alpha 0.1, history (1, 0, 0) with trust 1".
std::string history_text(const Blending& inputs, int i);

}  // namespace rb::aa
