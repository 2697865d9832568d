// The wrong values of one field, such as a colour or a distance, from all the cases that failed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/grader/wrong_output.h"

namespace rb::grader {

// One component of one element.
struct WrongValue {
    double actual;
    double expected;
    double before;  // NaN if it is not known
    double tolerance;
    std::size_t component;
    const Quantity* whole_actual;
    const Quantity* whole_expected;
    const Ingredients* ingredients;

    bool is(double value) const { return actual == value || std::abs(actual - value) <= tolerance; }
};

struct FieldErrors {
    std::string name;
    std::string components;  // such as "x and y", or "" if all go wrong
    std::vector<WrongValue> values;

    // Such as "the direction (x and y)".
    std::string subject() const;

    // Whether this formula gives every value of the task.
    bool follow(const std::function<double(const WrongValue&)>& formula) const;

    // A formula with n free constants fits any n values, so it needs more than n to count as
    // evidence.
    int distinct_values() const;

    // The channels of one colour often go wrong alike, and are then only one example.
    int distinct_elements() const;

    // The errors of the elements that have this factor or term. Returns nothing unless the first
    // element has it.
    std::optional<FieldErrors> with(const std::string& ingredient) const;

    // The errors with the first term subtracted from both sides. Nothing if there is none.
    std::optional<FieldErrors> without_first_term() const;
};

// The value's factor or term of this name, which it must have.
double ingredient_of(const WrongValue& value, const std::string& name);

// The errors of each field, in order. A field that is always right has no values. They point into
// `outputs`.
std::vector<FieldErrors> errors_by_field(const WrongOutputs& outputs);

}  // namespace rb::grader
