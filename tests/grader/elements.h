// Judges an output whose elements can each be worked out alone.
#pragma once

#include <algorithm>

#include <fmt/format.h>

#include "tests/grader/diagnosis.h"
#include "tests/grader/grader.h"
#include "tests/grader/mismatch.h"
#include "tests/grader/results.h"
#include "tests/grader/trial.h"

namespace rb::grader {

// A `Case` is one set of inputs, and has:
//
//     static const std::vector<Suspect> suspects;         unless they are passed
//     std::vector<Value> expected() const;                from the reference
//     std::vector<Value> run(Trial&) const;               from the task
//     Value model(int i, Mistakes mistakes) const;
//     bool agree(int i, Value actual, Value expected) const;
//     Mismatch describe(int i, Value actual, Value expected) const;
//
// results.h lists what else it may have, for the diagnoses that need no model.
//
// Nothing is shrunk, so let a task's first tests be small enough to check by hand.
template <class Case>
void check_elements(const Case& inputs, const std::vector<Suspect>& suspects = Case::suspects) {
    Trial trial;
    const auto actual = inputs.run(trial);
    const auto expected = inputs.expected();
    const int count = static_cast<int>(actual.size());
    int first_wrong = 0;
    while (first_wrong < count &&
           inputs.agree(first_wrong, actual[first_wrong], expected[first_wrong])) {
        ++first_wrong;
    }

    // For a large output, the model is checked only on the first wrong element and on an evenly
    // spaced sample.
    constexpr int max_modelled = 1000;
    add_evidence(suspects, [=](Mistakes mistakes) {
        const auto fits = [&](int i) {
            return inputs.agree(i, actual[i], inputs.model(i, mistakes));
        };
        bool all_fit = first_wrong == count || fits(first_wrong);
        for (int i = 0; all_fit && i < count; i += 1 + count / max_modelled) {
            all_fit = fits(i);
        }
        return all_fit;
    });
    add_results(inputs, actual, first_wrong < count);
    if (first_wrong < count) {
        fail_on(inputs.describe(first_wrong, actual[first_wrong], expected[first_wrong]));
    }
}

// For models, whose mistakes may give a NaN: a NaN matches another NaN, and nothing else.
inline bool is_alike(vec3 actual, vec3 expected, float tolerance) {
    if (any(isnan(expected))) return any(isnan(actual));
    return is_near(actual, expected, tolerance);
}

// Such as "picture[5], pixel (1, 1) of an image of 4x2".
inline std::string pixel_text(const std::string& buffer, int i, ImageSize size) {
    return fmt::format("{}[{}], pixel ({}, {}) of an image of {}x{}", buffer, i, i % size.width,
                       i / size.width, size.width, size.height);
}

}  // namespace rb::grader
