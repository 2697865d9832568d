// What is wrong with random choices, in any task that draws them.
#pragma once

#include <string>
#include <vector>

#include "common/math/vector.h"
#include "tests/grader/diagnosis.h"

namespace rb::grader {

// Fails the test if the threads' choices repeat from one block to the next.
void require_no_repeats(const std::vector<vec3>& choices);

// Whether `count` of `tries` is what a simple mistake would make of this probability.
Sign distorted_probability(double count, double tries, double chance);

// Two numbers of each thread's choice, which should be independent and uniform from 0 to 1.
struct RandomPairs {
    std::vector<vec2> points;
    std::string x_name;
    std::string y_name;
};

// Fails the test, for pairs that are not uniformly distributed. `signs` are the task's own, and
// come before those that any task may show.
[[noreturn]] void fail_as_not_uniform(const RandomPairs& pairs, std::vector<Sign> signs,
                                      const std::string& message);

}  // namespace rb::grader
