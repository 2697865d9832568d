#include "tests/grader/wrong_steps.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::grader {
namespace {

using Fits = std::function<bool(Mistakes)>;

constexpr int max_alternatives = 3;

struct Experiment {
    StepHook hook;
    std::string words;  // after the step's name
};

// The steps that lead to the first wrong result, in order. No other step can explain that result.
std::vector<Step> steps_taken(const Fits& fits) {
    std::vector<Step> steps;
    const StepHook note = [&](const Step& step, vec4 /*value*/) {
        if (std::ranges::count(steps, step) == 0) steps.push_back(step);
        return std::nullopt;
    };
    fits(Mistakes(0, &note));
    return steps;
}

std::vector<Experiment> changes_of(const Step& target, const std::vector<Step>& /*steps*/) {
    const auto applying = [&](vec4 (*change)(vec4)) {
        return [=](const Step& step, vec4 value) {
            return step == target ? std::optional(change(value)) : std::nullopt;
        };
    };
    if (!target.only_change.empty()) {
        return {{applying([](vec4 value) { return value; }), std::string(target.only_change)}};
    }
    std::vector<Experiment> experiments;
    for (const Change& change : changes_for(target.kind, target.components)) {
        experiments.push_back({applying(change.apply), change.words});
    }
    return experiments;
}

// The wrong variable: an earlier step's value, in the place of this one's.
std::vector<Experiment> mix_ups_of(const Step& target, const std::vector<Step>& steps) {
    std::vector<Experiment> experiments;
    for (const Step& other : steps) {
        if (other == target || target.kind == ValueKind::test) break;
        if (other.kind != target.kind || other.components != target.components) continue;
        const auto hook = [=, latest = std::optional<vec4>()](const Step& step,
                                                              vec4 value) mutable {
            if (step == other) latest = value;
            return step == target ? latest : std::nullopt;
        };
        experiments.push_back({hook, fmt::format("is replaced by {}", other.name)});
    }
    return experiments;
}

}  // namespace

std::string find_wrong_step(const Fits& fits) {
    if (fits(Mistakes(0))) return "";
    const std::vector<Step> steps = steps_taken(fits);
    for (const auto experiments_on : {changes_of, mix_ups_of}) {
        std::vector<std::string> explanations;
        for (const Step& step : steps) {
            const std::vector<Experiment> experiments = experiments_on(step, steps);
            const auto found = std::ranges::find_if(
                experiments, [&](const Experiment& one) { return fits(Mistakes(0, &one.hook)); });
            if (found == experiments.end()) continue;
            explanations.push_back(fmt::format("{} {}", step.name, found->words));
            if (std::ssize(explanations) > max_alternatives) return "";
        }
        if (explanations.empty()) continue;
        return fmt::format("{}{}.", as_the_reference, join(explanations, "; or if "));
    }
    return "";
}

}  // namespace rb::grader
