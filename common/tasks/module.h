// A task file becomes a loadable module of its own, so that its mistakes cost that task only.
#pragma once

#include <string>
#include <vector>

#include "common/tasks/catalog.h"

namespace rb {

// Spans and arrays check their indices, so what is left to crash on is a pointer.
constexpr const char* likely_cause_of_crash =
    "Does the host follow a pointer to device memory, or a kernel a pointer that leads nowhere?";

enum class Purpose {
    run,
    grade,  // keeps the logs of common/device/access_log.h and, emulated, calls the checker
    debug,  // the same, with symbols and without optimisation
};

struct Module {
    fs::path source;
    fs::path file;
    std::string verdict;  // why there is no file, in a few words
    std::string problem;  // the same in full
};

// Compiles the learner's file for each task, or the solved one. An unchanged file is compiled once.
std::vector<Module> build_modules(const std::vector<Task>& tasks, bool solved, Purpose purpose);

// Compiles somebody else's file for grading, beside that file. The compiler's time and memory are limited.
Module build_submitted_module(const Task& task, const fs::path& file);

// The host compiler accepts much that nvcc does not. So where nvcc is installed, a task that is
// graded emulated must compile with both.
bool has_nvcc();

// The address of one of the task's functions. The module stays loaded.
void* load_entry_point(const fs::path& module, const std::string& function);

}  // namespace rb
