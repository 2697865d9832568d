// Finds mistakes in a formula, from how the wrong values relate to the expected ones.
#pragma once

#include <string>

#include "tests/grader/wrong_output.h"

namespace rb::grader {

// The words for a relation that holds for every wrong value of a field, or "".
std::string find_value_pattern(const WrongOutputs& outputs);

// Says less, for when there is no such relation: which field is wrong, or what it always is. Or "".
std::string outline_errors(const WrongOutputs& outputs);

}  // namespace rb::grader
