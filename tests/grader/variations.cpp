#include "tests/grader/variations.h"

#include <algorithm>

#include "common/system/text.h"

namespace rb::grader {
namespace {

struct Change {
    std::size_t fewest_components;
    std::size_t most_components;
    vec4 (*apply)(vec4);
    const char* words;  // after the input's name
};

const std::vector<Change> changes{
    {1, 4, [](vec4) { return vec4(0); }, "is 0. Is it left out?"},
    {1, 4, [](vec4) { return vec4(1); }, "is 1. Is it left out?"},
    {1, 4, [](vec4 v) { return -v; }, "is negated. Check its sign, and each subtraction's order."},
    {1, 4, [](vec4 v) { return 2.0F * v; }, "is doubled. Look for a factor of 2."},
    {1, 4, [](vec4 v) { return v / 2.0F; }, "is halved. Look for a factor of 2."},
    {1, 4, [](vec4 v) { return 1.0F / v; },
     "is inverted. Do you multiply by it where you should divide, or the other way round?"},
    {1, 1, [](vec4 v) { return v * v; }, "is squared. Is a root missing, or a square too many?"},
    {1, 1, [](vec4 v) { return sqrt(v); }, "is replaced by its root. Is a square missing?"},
    {1, 2, [](vec4 v) { return 1.0F - v; }, "is replaced by 1 minus itself."},
    {2, 4, [](vec4 v) { return vec4(v.y, v.x, v.z, v.w); }, "has its x and y swapped."},
    {3, 4, [](vec4 v) { return vec4(v.x, v.z, v.y, v.w); }, "has its y and z swapped."},
    {3, 4, [](vec4 v) { return vec4(v.z, v.y, v.x, v.w); }, "has its x and z swapped."},
    {2, 4, [](vec4 v) { return vec4(v.x, v.x, v.z, v.w); }, "has its x in place of its y."},
    {2, 4, [](vec4 v) { return vec4(v.y, v.y, v.z, v.w); }, "has its y in place of its x."},
    {2, 4, [](vec4 v) { return v * vec4(-1, 1, 1, 1); }, "has its x negated."},
    {2, 4, [](vec4 v) { return v * vec4(1, -1, 1, 1); }, "has its y negated."}};

}  // namespace

std::vector<Variations::Omission> Variations::omissions(const std::string& item_name) {
    const auto words = [&](const char* which, const char* fate, const char* advice) {
        return concat(which, item_name, fate, advice);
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
    const std::size_t components = values.empty() ? 0 : values.front().size();
    for (const Change& change : changes) {
        if (components < change.fewest_components || components > change.most_components) continue;
        std::vector<vec4> others;
        for (const std::span<float> value : values) {
            vec4 padded(1);
            std::ranges::copy(value, &padded[0]);
            others.push_back(change.apply(padded));
        }
        attempt(concat(name, ' ', change.words), [&] {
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
    return candidates.size() == 1 ? "Your results are the right ones if " + *candidates.begin()
                                  : "";
}

}  // namespace rb::grader
