// How a model of a task is told to go wrong.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "common/math/vector.h"
#include "tests/grader/changes.h"

namespace rb::grader {

// An intermediate value of a model.
struct Step {
    std::string_view name;
    ValueKind kind;
    int components;
    std::string_view only_change{};  // the words, if this step can go wrong in just one way

    bool operator==(const Step&) const = default;
};

// Sees each step that a model takes, and may return another value for it.
using StepHook = std::function<std::optional<vec4>(const Step& step, vec4 value)>;

// A model asks has() for each typical mistake of its task. For all other mistakes it passes its
// intermediate values through the other functions, which return the right value unless a diagnosis is
// changing that step. So a model must end, and stay within its arrays, whatever they return.
//
// A step's name is singular, and fits into a sentence: "the cosine", "the test for a miss".
class Mistakes {
public:
    // `bits` is a set of the values of an enum.
    explicit Mistakes(std::uint64_t bits, const StepHook* hook = nullptr)
        : bits_(bits), hook_(hook) {}

    template <class Mistake>
    bool has(Mistake mistake) const {
        return (bits_ >> static_cast<int>(mistake) & 1) != 0;
    }

    // Each of changes.h is tried on it, and so is each earlier step of its type in its place.
    template <class Number>
    Number step(const char* name, Number value) const {
        return hook_ == nullptr ? value : step(name, glm::vec<1, Number>(value)).x;
    }

    template <int Size, class Number>
    glm::vec<Size, Number> step(const char* name, glm::vec<Size, Number> value) const {
        if (hook_ == nullptr) return value;
        constexpr ValueKind kind = std::same_as<Number, bool> ? ValueKind::test
                                   : std::integral<Number>    ? ValueKind::whole
                                                              : ValueKind::real;
        vec4 padded(1);
        for (int i = 0; i < Size; ++i) {
            padded[i] = static_cast<float>(value[i]);
        }
        const std::optional<vec4> changed = (*hook_)({name, kind, Size}, padded);
        return changed ? glm::vec<Size, Number>(*changed) : value;
    }

    // For a change that only this step can have. `change` follows its name.
    bool is(const char* name, const char* change) const {
        return hook_ != nullptr &&
               (*hook_)({name, ValueKind::test, 1, change}, vec4(0)).has_value();
    }

    vec3 unit(const char* name, vec3 vector) const {
        return step(name, is(name, "is not normalized") ? vector : normalize(vector));
    }

    template <class Value>
    Value least(const char* name, Value one, Value other) const {
        return is(name, "takes max for min") ? glm::max(one, other) : glm::min(one, other);
    }

    template <class Value>
    Value greatest(const char* name, Value one, Value other) const {
        return is(name, "takes min for max") ? glm::min(one, other) : glm::max(one, other);
    }

    template <class Value>
    Value at_least(const char* name, Value value, float limit) const {
        if (is(name, "has no lower limit")) return value;
        return greatest(name, value, Value(limit));
    }

    template <class Value>
    Value at_most(const char* name, Value value, float limit) const {
        if (is(name, "has no upper limit")) return value;
        return least(name, value, Value(limit));
    }

    template <class Value, class Fraction>
    Value mix(const char* name, Value from, Value to, Fraction fraction) const {
        return is(name, "has its two ends swapped") ? glm::mix(to, from, fraction)
                                                    : glm::mix(from, to, fraction);
    }

    // A sum that grows by one term.
    template <class Value>
    void add(const char* name, Value& sum, Value term) const {
        const Value added = step(name, term);
        sum = is(name, "replaces the sum so far, as with = for +=") ? added : sum + added;
    }

    // Whether a loop over `count` items gets to item `i`.
    bool visits(const char* loop, int i, int count) const {
        const bool is_left_out = (i == 0 && is(loop, "skips its first item")) ||
                                 (i == count - 1 && is(loop, "ends one item too early")) ||
                                 (i > 0 && is(loop, "ends after its first item")) ||
                                 (i % 2 == 1 && is(loop, "skips every second item"));
        return !is_left_out;
    }

private:
    std::uint64_t bits_;
    const StepHook* hook_;
};

}  // namespace rb::grader
