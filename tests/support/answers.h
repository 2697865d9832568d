// Learners' answers, made by editing the solved files.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/tasks/catalog.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {

using Edits = std::vector<std::pair<std::string, std::string>>;

// Writes the task's solution into the sandbox's work folder, with each first text made the second.
inline void write_answer(const Sandbox& sandbox, const std::string& task_id,
                         const Edits& edits = {}) {
    for (const Task& task : select_tasks(task_id)) {
        std::string text = read_text(task.solved_file);
        for (const auto& [from, to] : edits) {
            INFO(from);
            REQUIRE(contains(text, from));
            text.replace(text.find(from), from.size(), to);
        }
        sandbox.write("work" / fs::path(task.lab_folder) / task.solved_file.filename(), text);
    }
}

}  // namespace rb
