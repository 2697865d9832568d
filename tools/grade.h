// Each task is compiled alone, and tested in a process of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/tasks/module.h"
#include "tools/exam.h"

namespace rb {

struct Grade {
    Task task;
    int score;
    std::string verdict;         // a few words
    std::string details{};       // what went wrong; empty with full marks
    std::string failing_test{};  // the first, if any ran
    std::string picture{};       // a PNG of what the failure does
    std::string sha256{};        // of the file that was graded
    bool has_passed = false;
};

// None is short of full marks, but for optional tasks.
bool are_full(const std::vector<Grade>& grades);

Grade grade_task(const Task& task, const Module& module, const Exam& exam = {});

// Tasks are tested side by side, and given to `in_order` one after another.
std::vector<Grade> grade_tasks(const std::vector<Task>& tasks, const std::vector<Module>& modules,
                               const Exam& exam, const std::function<void(Grade&)>& in_order);

// The program with the tests of the task's lab.
fs::path grader_of(const Task& task);

// The start of a command for the lab's grader. `mode` is grade, sanitize or debug.
std::vector<std::string> grader_command(const std::string& mode, const Task& task,
                                        const Module& module, const Exam& exam = {});

}  // namespace rb
