// Where there is a GPU, a profile also has each kernel's measured time.
#pragma once

#include "common/profiler/summary.h"

namespace rb::profiler {

// Runs `command` on the GPU, and adds the times to the subject, with the way to open the same run in
// Nsight Compute. The command starts with a program of the GPU's build; `typed` is its form for a
// learner. Without a GPU this does nothing, and if the run fails it says why.
void measure(Subject& subject, std::vector<std::string> command, const std::string& typed);

}  // namespace rb::profiler
