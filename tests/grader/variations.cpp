#include "tests/grader/variations.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/system/text.h"
#include "tests/grader/changes.h"

namespace rb::grader {

std::vector<Variations::Omission> Variations::omissions(const std::string& item_name) {
    const auto words = [&](const char* which, const char* fate, const char* advice) {
        return fmt::format("{}{}{}{}", which, item_name, fate, advice);
    };
    return {
        {[](int i, int) { return i == 0; },
         words("the first ", " is left out. ", "Does your loop start at 0?")},
        {[](int i, int count) { return i == count - 1; },
         words("the last ", " is left out. ", "Does your loop end one too early?")},
        {[](int i, int) { return i > 0; },
         words("only the first ", " counts. ", "Does your loop end early, or ignore its index?")},
        {[](int i, int count) { return i < count - 1; },
         words("only the last ", " counts. ", "Does each replace the result so far?")},
        {[](int i, int) { return i % 2 == 1; },
         words("every second ", " is left out. ", "Check the steps of your loop or reduction.")},
        {[](int i, int) { return i % 32 >= 16; },
         words("each ", " in the upper half of a warp is left out. ",
               "A reduction over 32 lanes starts at a distance of 16.")},
        {[](int i, int) { return i >= 32; },
         words("each ", " after the first 32 is left out. ", "Does only one warp's work count?")},
        {[](int i, int) { return i >= 256; }, words("each ", " after the first 256 is left out. ",
                                                    "Does only one block or tile count?")},
        {[](int i, int count) { return i < (count - 1) / 256 * 256; },
         words("each ", " before the last group of 256 is left out. ",
               "Does each block or tile replace the result so far?")}};
}

void Variations::of_numbers(const std::string& name, const std::vector<std::span<float>>& values) {
    const int components = values.empty() ? 0 : static_cast<int>(values.front().size());
    for (const Change& change : changes_for(ValueKind::real, components)) {
        std::vector<vec4> others;
        for (const std::span<float> value : values) {
            vec4 padded(1);
            std::ranges::copy(value, &padded[0]);
            others.push_back(change.apply(padded));
        }
        attempt(fmt::format("{} {}.", name, change.words), [&] {
            for (std::size_t i = 0; i < values.size(); ++i) {
                std::swap_ranges(values[i].begin(), values[i].end(), &others[i][0]);
            }
        });
    }
}

void Variations::attempt(const std::string& words, const std::function<void()>& toggle) {
    if (!candidates_.empty() && !candidates_.contains(words)) return;
    toggle();
    verdicts_[words] = fits_();
    toggle();
}

std::string find_variation(std::vector<VariedCase> cases) {
    // The smallest failure rules out the most for the least work.
    std::ranges::sort(cases, {},
                      [](const VariedCase& one) { return std::pair(!one.has_failed, one.size); });
    if (cases.empty() || !cases.front().has_failed) return "";

    Variations::Names candidates;
    for (const auto& [words, fits] : cases.front().vary({})) {
        if (fits) candidates.insert(words);
    }
    for (auto other = cases.begin() + 1; other != cases.end() && !candidates.empty(); ++other) {
        const Variations::Verdicts verdicts = other->vary(candidates);
        std::erase_if(candidates, [&](const std::string& words) {
            return verdicts.contains(words) ? !verdicts.at(words) : other->has_failed;
        });
    }
    return candidates.size() == 1 ? as_the_reference + *candidates.begin() : "";
}

}  // namespace rb::grader
