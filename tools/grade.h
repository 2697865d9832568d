// Each task is compiled alone, and tested in a process of its own.
#pragma once

#include <string>
#include <vector>

#include "common/tasks/module.h"

namespace rb {

struct Grade {
    Task task;
    int score;
    std::string verdict;         // a few words
    std::string details{};       // what went wrong; empty with full marks
    std::string failing_test{};  // the first, if any ran
    std::string picture{};       // a PNG of what the failure does

    bool is_full() const { return score == task.points; }
};

Grade grade_task(const Task& task, const Module& module);

// The start of a command for the lab's grader. `mode` is grade, sanitize or debug.
std::vector<std::string> grader_command(const std::string& mode, const Task& task,
                                        const Module& module);

}  // namespace rb
