// Finds an input that a task misreads, by changing it until the reference gives the task's results.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/math/vector.h"

namespace rb::grader {

// A case hands each of its inputs to one of these functions, which change it and then put it back.
// The reference must be able to take any value for it.
class Variations {
public:
    using Names = std::set<std::string>;
    using Verdicts = std::map<std::string, bool>;  // whether each variation that was tried fits

    // `fits` says whether the reference now gives the task's results. Only `candidates` are tried,
    // if there are any.
    Variations(std::function<bool()> fits, Names candidates)
        : fits_(std::move(fits)), candidates_(std::move(candidates)) {}

    // A float or a vector of them: negated, doubled, squared, ignored, with its axes swapped, ...
    template <class Value>
    void of(const std::string& name, Value& value) {
        of_numbers(name, {numbers_in(value)});
    }

    // The same, for one member of every item.
    template <class Item, class Member = std::identity>
    void of_each(const std::string& name, std::vector<Item>& items, Member member = {}) {
        std::vector<std::span<float>> values;
        values.reserve(items.size());
        for (Item& item : items) {
            values.push_back(numbers_in(std::invoke(member, item)));
        }
        of_numbers(name, values);
    }

    // A list that a loop goes through: some of its items are replaced by one that has no effect.
    template <class Item>
    void of_loop(const std::string& item_name, std::vector<Item>& items, const Item& inert) {
        for (const Omission& omission : omissions(item_name)) {
            std::vector<Item> fewer = items;
            for (int i = 0; i < std::ssize(fewer); ++i) {
                if (omission.omits(i, static_cast<int>(fewer.size()))) fewer[i] = inert;
            }
            as_if(omission.words, items, fewer);
        }
    }

    // Any other change. `words` follow "The reference gives your results if".
    template <class Input>
    void as_if(const std::string& words, Input& input, Input changed) {
        attempt(words, [&] { std::swap(input, changed); });
    }

    const Verdicts& verdicts() const { return verdicts_; }

private:
    struct Omission {
        std::function<bool(int i, int count)> omits;
        std::string words;
    };

    static std::vector<Omission> omissions(const std::string& item_name);

    static std::span<float> numbers_in(float& number) { return {&number, 1}; }

    template <int Size>
    static std::span<float> numbers_in(glm::vec<Size, float>& vector) {
        return {&vector[0], Size};
    }

    void of_numbers(const std::string& name, const std::vector<std::span<float>>& values);

    // `toggle` makes the change, and undoes it when it is called again.
    void attempt(const std::string& words, const std::function<void()>& toggle);

    std::function<bool()> fits_;
    Names candidates_;
    Verdicts verdicts_;
};

// A case that has run.
struct VariedCase {
    bool has_failed;
    int size;
    std::function<Variations::Verdicts(const Variations::Names& candidates)> vary;
};

// The description of the one variation that explains every failure and that no case refutes, or "".
std::string find_variation(std::vector<VariedCase> cases);

}  // namespace rb::grader
