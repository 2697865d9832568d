// Answers the grader's requests, in the task's process.
#pragma once

#include "tests/grader/protocol.h"

namespace rb::grader {

// Ends the process when the grader has no more.
[[noreturn]] void serve(const fs::path& module, DebugInfo& info);

}  // namespace rb::grader
