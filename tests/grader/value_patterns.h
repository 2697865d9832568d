// Finds mistakes in a formula, from how the wrong values relate to the expected ones.
#pragma once

#include <string>

#include "tests/grader/wrong_output.h"

namespace rb::grader {

// The description of a relation that holds for every wrong value of a field, or "".
std::string find_value_pattern(const WrongOutputs& outputs);

// A weaker description, for when there is no such relation: which field is wrong, or which value it
// always has. It may be "".
std::string outline_errors(const WrongOutputs& outputs);

}  // namespace rb::grader
