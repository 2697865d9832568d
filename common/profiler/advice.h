// Chooses which of a profile's wastes are worth a learner's time.
#pragma once

#include "common/profiler/profile.h"
#include "common/tasks/task_files.h"

namespace rb::profiler {

// Above this many times its solution's time, a task always gets advice.
constexpr double slow_cost = 1.5;

struct Advice {
    std::string kernel;  // empty if it is about the host's calls
    std::string kind;    // such as "bank conflicts"
    SourceLine place;
    std::string text;
    double us;  // that it may save
};

// The most valuable comes first. What the solution does too, if there is one, is part of the task.
std::vector<Advice> advice_for(const Profile& profile, const Profile* solution,
                               const TaskFiles& files);

// Such as "work/01_raycast/1_first_kernel.cu:24". Empty if the place is not in the files.
std::string label_of(const SourceLine& place, const TaskFiles& files);
const TaskFile* file_of(const SourceLine& place, const TaskFiles& files);

}  // namespace rb::profiler
