// An output that failed a test, in a form that is the same for every task.
#pragma once

#include <functional>
#include <vector>

#include "common/image/image_size.h"
#include "tests/grader/quantity.h"

namespace rb::grader {

// Its fields come in the order in which a task works them out, so that a cause precedes its effects.
struct WrongElement {
    Quantities actual;
    Quantities expected;
    Ingredients ingredients{};
    Quantities before{};  // what it held before the call, if the task changes it in place
};

struct WrongOutput {
    ImageSize shape;  // a list is an image of one row
    std::vector<bool> is_right;

    // Whether the task's element `i` is what element `other` should be.
    std::function<bool(int i, int other)> matches = [](int, int) { return false; };

    std::vector<WrongElement> examples{};  // spread over all the wrong ones
    bool is_unwritten = false;             // the wrong elements have no values at all
};

using WrongOutputs = std::vector<WrongOutput>;

}  // namespace rb::grader
