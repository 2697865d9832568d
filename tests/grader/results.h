// Hands a case's results to the diagnoses that work in any task.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "tests/grader/diagnosis.h"
#include "tests/grader/trial.h"

namespace rb::grader {

// A `Case` has expected() and agree(), as in elements.h. The more of these it has too, the more can
// be said of a failure:
//
//     ImageSize shape() const;                        if its output is an image
//     Quantities fields(int i, Value value) const;    unless a Value is a number or a vector
//     Ingredients ingredients(int i) const;
//     Value before(int i) const;                      if the task changes its output in place
//     void vary(Variations&);

template <class Case, class Value>
Quantities fields_in(const Case& inputs, int i, const Value& value) {
    if constexpr (requires { inputs.fields(i, value); }) {
        return inputs.fields(i, value);
    } else if constexpr (std::constructible_from<Quantity, std::string, Value>) {
        return {{"the result", value}};
    } else {
        return {};
    }
}

template <class Case, class Value>
WrongElement wrong_element(const Case& inputs, int i, const Value& actual, const Value& expected) {
    WrongElement element{fields_in(inputs, i, actual), fields_in(inputs, i, expected)};
    if constexpr (requires { inputs.before(i); }) {
        element.before = fields_in(inputs, i, inputs.before(i));
    }
    if constexpr (requires { inputs.ingredients(i); }) element.ingredients = inputs.ingredients(i);
    return element;
}

template <class Case, class Value>
WrongOutput wrong_output(const Case& inputs, const std::vector<Value>& actual,
                         const std::vector<Value>& expected) {
    const int count = static_cast<int>(actual.size());
    WrongOutput output{{count, 1}, {}, [=](int i, int other) {
                           return inputs.agree(other, actual[i], expected[other]);
                       }};
    if constexpr (requires { inputs.shape(); }) output.shape = inputs.shape();
    std::vector<int> wrong;
    for (int i = 0; i < count; ++i) {
        output.is_right.push_back(inputs.agree(i, actual[i], expected[i]));
        if (!output.is_right.back()) wrong.push_back(i);
    }
    constexpr std::size_t max_examples = 100;
    for (std::size_t n = 0; n < wrong.size(); n += 1 + wrong.size() / max_examples) {
        const int i = wrong[n];
        output.examples.push_back(wrong_element(inputs, i, actual[i], expected[i]));
    }
    return output;
}

template <class Case, class Value>
bool are_all_right(const Case& inputs, const std::vector<Value>& actual) {
    const std::vector<Value> expected = inputs.expected();
    int i = 0;
    return std::ranges::equal(actual, expected, [&](const Value& one, const Value& other) {
        return inputs.agree(i++, one, other);
    });
}

// For each case that runs. Nothing is worked out unless a diagnosis is asked for.
template <class Case, class Value>
void add_results(const Case& inputs, const std::vector<Value>& actual, bool has_failed) {
    if (has_failed) {
        add_wrong_output([=] { return wrong_output(inputs, actual, inputs.expected()); });
    }

    constexpr int max_varied = 5000;
    const int count = static_cast<int>(actual.size());
    if (count > max_varied) return;
    if constexpr (requires(Case varied, Variations& variations) { varied.vary(variations); }) {
        add_varied_case({has_failed, count, [=](const Variations::Names& candidates) {
                             Case varied = inputs;
                             Variations variations([&] { return are_all_right(varied, actual); },
                                                   candidates);
                             varied.vary(variations);
                             return variations.verdicts();
                         }});
    }
}

// For a test that has no Case, and has found a list of numbers or vectors wrong.
template <class Value>
void add_wrong_list(const std::string& name, const std::vector<Value>& actual,
                    const std::vector<Value>& expected, float tolerance = 0) {
    struct List {
        std::string name;
        float tolerance;

        Quantities fields(int /*i*/, Value value) const { return {{name, value}}; }

        bool agree(int /*i*/, Value one, Value other) const {
            if constexpr (std::integral<Value>) {
                return one == other;
            } else {
                return glm::distance(one, other) <= tolerance;
            }
        }
    };
    add_wrong_output([=] { return wrong_output(List{name, tolerance}, actual, expected); });
}

// As image.download(), but a diagnosis learns which pixels were left unwritten.
template <class T>
std::vector<T> download_image(const Watched<T>& image, ImageSize size) {
    try {
        return image.download();
    } catch (const std::exception&) {
        WrongOutput output{.shape = size, .is_right = {}, .is_unwritten = true};
        for (const T& pixel : image.contents()) {
            output.is_right.push_back(
                std::ranges::any_of(std::as_bytes(std::span(&pixel, 1)),
                                    [](std::byte byte) { return ~byte != std::byte{}; }));
        }
        add_wrong_output([=] { return output; });
        throw;
    }
}

}  // namespace rb::grader
