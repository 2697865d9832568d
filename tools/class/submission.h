// What a learner hands in: `submit` writes it, and `grade --submission` finds the task files in it.
#pragma once

#include <optional>

#include "tools/class/zip.h"
#include "tools/grade.h"

namespace rb {

void submit(const std::vector<Task>& tasks, const std::optional<fs::path>& out);

// A zip file, a folder, or one task's file. Only the tasks' own files are taken from it, with the headers
// that they include.
class Submission {
public:
    // Throws UnreadableSubmission if the fault is the submission's.
    explicit Submission(const fs::path& path);

    std::vector<Grade> grade(const std::vector<Task>& tasks, const Exam& exam,
                             const std::function<void(Grade&)>& in_order) const;

private:
    Answer answer_to(const Task& task) const;

    TemporaryFolder unpacked_;
    fs::path root_;  // empty for a single file, whose neighbours may be anybody's
    std::vector<fs::path> candidates_;
};

}  // namespace rb
