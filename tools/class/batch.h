// `grade --batch`: a folder with a zip file or a folder for each learner.
#pragma once

#include "tools/grade_formats.h"

namespace rb {

// Grades the submissions in the order of their names, with a line on the terminal for each. One
// that cannot be read scores nothing, and one that runs into a machine failure has no score.
// Neither stops the others.
std::vector<Sheet> grade_batch(const fs::path& folder, const std::vector<Task>& tasks,
                               const Exam& exam);

}  // namespace rb
