// Starting gdb, or cuda-gdb on a GPU.
#pragma once

#include "common/tasks/compiler.h"

namespace rb {

// Prints the commands that a learner will need, with `file` as the example. On a terminal it then
// starts the debugger, which takes the `steps` and debugs `program`. Elsewhere it prints the command
// that does, and returns the exit code.
int open_debugger(Device device, const std::string& file, const std::vector<std::string>& steps,
                  const std::vector<std::string>& program);

}  // namespace rb
