// A graded task's compiler reads only the task, the kit and the system's libraries, and has limits.
// The user's own tasks are compiled the same way, so that they get the points that a submission would.
#pragma once

#include "common/tasks/compiler.h"

namespace rb {

Compiled compile_confined(const Task& task, const TaskFiles& files, const Recipe& recipe,
                          Author author);

// The path of the nvcc that CUDACXX names, or else of the one on the PATH. Empty if there is none.
const std::string& nvcc_path();

}  // namespace rb
