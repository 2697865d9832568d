#include "tests/grader/diagnosis.h"

#include <algorithm>
#include <cstdint>
#include <list>

#include <fmt/format.h>

#include "tests/grader/grader.h"
#include "tests/grader/place_patterns.h"
#include "tests/grader/value_patterns.h"
#include "tests/grader/wrong_steps.h"

namespace rb::grader {
namespace {

using Theory = std::vector<Suspect>;

std::vector<Suspect> all_suspects;
std::list<Evidence> all_evidence;
std::vector<std::function<WrongOutput()>> wrong_outputs;
std::vector<VariedCase> varied_cases;

std::string isolated_feature;  // of the test that is running

struct {
    bool has_ended = false;
    std::string sign;
    std::string feature;
} first_failure;

std::string later_sign;

bool fits(Mistakes mistakes) {
    const auto against = std::ranges::find_if(
        all_evidence, [&](const Evidence& explains) { return !explains(mistakes); });
    if (against == all_evidence.end()) return true;
    // What ruled out one theory is likely to rule out the next, so it goes to the front.
    all_evidence.splice(all_evidence.begin(), all_evidence, against);
    return false;
}

Mistakes mistakes_in(const Theory& theory) {
    std::uint64_t bits = 0;
    for (const Suspect& suspect : theory) {
        bits |= std::uint64_t{1} << suspect.mistake;
    }
    return Mistakes(bits);
}

std::vector<Theory> theories_of(int mistake_count) {
    std::vector<Theory> theories;
    for (auto first = all_suspects.begin(); first != all_suspects.end(); ++first) {
        if (mistake_count == 1) theories.push_back({*first});
        for (auto second = first + 1; mistake_count == 2 && second != all_suspects.end();
             ++second) {
            theories.push_back({*first, *second});
        }
    }
    return theories;
}

// The one mistake, or pair of mistakes, that explains all the evidence.
std::vector<std::string> modelled_mistakes() {
    if (fits(Mistakes(0))) {
        return {};  // the results are right, and the tests failed for another reason
    }
    for (const int mistake_count : {1, 2}) {
        std::vector<Theory> theories = theories_of(mistake_count);
        std::erase_if(theories, [](const Theory& theory) { return !fits(mistakes_in(theory)); });
        if (theories.size() > 1) return {};
        if (theories.size() == 1) return names_of(theories.front(), &Suspect::words);
    }
    return {};
}

// The most specific diagnoses are tried first.
std::string general_diagnosis() {
    WrongOutputs outputs;
    outputs.reserve(wrong_outputs.size());
    for (const auto& output : wrong_outputs) {
        outputs.push_back(output());
    }
    std::string words = find_wrong_step(fits);
    if (words.empty()) words = find_place_pattern(outputs);
    if (words.empty()) words = find_value_pattern(outputs);
    if (words.empty()) words = find_variation(varied_cases);
    if (!words.empty()) return words;

    const std::string outline = outline_errors(outputs);
    if (first_failure.feature.empty()) return later_sign.empty() ? outline : later_sign;
    return outline.empty() ? first_failure.feature
                           : fmt::format("{} {}", outline, first_failure.feature);
}

}  // namespace

void add_evidence(const std::vector<Suspect>& suspects, Evidence evidence) {
    all_suspects = suspects;
    add_evidence(std::move(evidence));
}

void add_evidence(Evidence evidence) {
    all_evidence.push_back(std::move(evidence));
}

void fail_with(const std::vector<Sign>& signs, const std::string& message) {
    const auto sign = std::ranges::find(signs, true, &Sign::shows);
    std::string& recognised = first_failure.has_ended ? later_sign : first_failure.sign;
    if (recognised.empty() && sign != signs.end()) recognised = sign->words;
    if (!first_failure.has_ended) first_failure.feature = isolated_feature;
    fail(message);
}

void add_wrong_output(std::function<WrongOutput()> output) {
    wrong_outputs.push_back(std::move(output));
}

void add_varied_case(VariedCase varied) {
    varied_cases.push_back(std::move(varied));
}

void add_wrong_element(WrongElement element) {
    WrongOutput output{{1, 1}, {false}};
    output.examples.push_back(std::move(element));
    add_wrong_output([=] { return output; });
}

void isolate(const std::string& feature, const std::string& advice) {
    isolated_feature = fmt::format("Your results first go wrong with {}. {}", feature, advice);
}

void note_new_test(bool earlier_tests_passed) {
    first_failure.has_ended = !earlier_tests_passed;
    isolated_feature.clear();
}

std::vector<std::string> diagnose() {
    if (!first_failure.sign.empty()) return {first_failure.sign};
    std::vector<std::string> mistakes = modelled_mistakes();
    if (!mistakes.empty()) return mistakes;
    const std::string words = general_diagnosis();
    if (!words.empty()) mistakes.push_back(words);
    return mistakes;
}

}  // namespace rb::grader
