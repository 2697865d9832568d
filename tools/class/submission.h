// What a learner hands in: `submit` writes it, and `grade --submission` finds the task files in it.
#pragma once

#include <optional>

#include "common/tasks/module.h"

namespace rb {

void submit(const std::vector<Task>& tasks, const std::optional<fs::path>& out);

// A zip file, a folder, or one task's file. Only the tasks' own files are taken from it.
class Submission {
public:
    // Throws an InputError if it cannot be read at all.
    Submission(const fs::path& path, const std::vector<Task>& tasks);

    // One for each task. Their files last as long as this does.
    const std::vector<Module>& modules() const { return modules_; }

private:
    TemporaryFolder scratch_;
    std::vector<Module> modules_;
};

}  // namespace rb
