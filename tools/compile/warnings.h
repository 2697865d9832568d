// Warnings about code that compiles, but is probably wrong. A learner sees these beside a failing
// test.
#pragma once

#include "common/tasks/task_files.h"

namespace rb {

// The few warnings that most likely point to a mistake, from the source and from g++'s messages.
std::string warnings_about(const TaskFiles& files, const std::string& messages);

}  // namespace rb
