// Finds the step that a task gets wrong, by changing each step of a model until it behaves like the
// task.
#pragma once

#include <functional>
#include <string>

#include "tests/grader/mistakes.h"

namespace rb::grader {

// `fits` says whether the model gives the task's results in every case. Returns a description of the
// few changes with which it does, or "" if there are none, or too many to tell anything.
std::string find_wrong_step(const std::function<bool(Mistakes)>& fits);

}  // namespace rb::grader
