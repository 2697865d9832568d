// The common ways to get a number or a vector wrong, whatever it stands for.
#pragma once

#include <vector>

#include "common/math/vector.h"

namespace rb::grader {

// A value's name and a change's words complete this sentence.
constexpr const char* as_the_reference = "The reference gives your results if ";

enum class ValueKind { real, whole, test };

struct Change {
    int min_components;
    int max_components;
    vec4 (*apply)(vec4);  // a test is 0 or 1
    const char* words;    // after the value's name
};

// The changes that apply to such a value, with the likeliest first.
std::vector<Change> changes_for(ValueKind kind, int components);

}  // namespace rb::grader
