// `start` and `reset`: starters are cut from the solved files, so the two cannot drift apart.
#pragma once

#include <string>
#include <vector>

#include "common/tasks/catalog.h"

namespace rb {

// In a solved file, this region
//
//     // SOLUTION: What to do.
//     // STARTER: not_done_yet();
//     the solution
//     // END
//
// becomes "// TODO: What to do." and the code of its STARTER lines.
std::string starter_of(const std::string& solved);

// Writes the starters that are missing, and the editors' settings. It touches no file of the learner's.
void start_tasks(const std::vector<Task>& tasks);

// Puts the starter back. The learner's file moves to a name that nothing else has.
void reset_task(const Task& task);

}  // namespace rb
