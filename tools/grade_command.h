// `grade` and `watch`.
#pragma once

#include <optional>

#include "tools/grade.h"

namespace rb {

struct GradeOptions {
    bool solution = false;
    bool sanitize = false;
    bool no_cost = false;
    std::uint64_t seed = 0;
    std::optional<fs::path> hidden;
    std::optional<fs::path> submission;
    std::optional<fs::path> batch;
    std::optional<fs::path> json;
    std::optional<fs::path> junit;
    std::optional<fs::path> csv;
};

// Each returns its exit code.
int grade_command(const std::vector<Task>& tasks, const GradeOptions& options);

// Grades each task whenever its file is saved, until Ctrl-C.
int watch_command(const std::vector<Task>& tasks);

}  // namespace rb
