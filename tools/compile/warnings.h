// Code that compiles, and seldom means what it says. A learner sees these beside a failing test.
#pragma once

#include "common/tasks/task_files.h"

namespace rb {

// The few that are most likely to be a mistake, from the source and from g++'s messages.
std::string warnings_about(const TaskFiles& files, const std::string& messages);

}  // namespace rb
