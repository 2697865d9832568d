// `debug`: a task's first failing test, in one process, under a debugger.
#pragma once

#include "common/tasks/catalog.h"

namespace rb {

// On a terminal it starts the debugger. Elsewhere it prints the command that does, and returns the
// exit code.
int debug_task(const Task& task);

}  // namespace rb
