// Finds mistakes in indexing, from where an output is wrong and where its right values have gone.
#pragma once

#include <string>

#include "tests/grader/diagnosis.h"

namespace rb::grader {

// The description of a pattern that all the outputs have, or "".
std::string find_place_pattern(const WrongOutputs& outputs);

// For indices that a task has written, and that should run up to `count`: whether they stop at the
// size of a warp or a block. `items` is what they count, in the plural.
Sign stop_at_one_block(const std::vector<int>& indices, int count, const std::string& items);

}  // namespace rb::grader
