// `status`: a learner's progress. The last grades are kept with the build, so the work
// folder holds nothing but the learner's own files.
#pragma once

#include "tools/grade.h"

namespace rb {

// `version` is that of the file that was graded.
void remember(const Grade& grade, const std::string& version);

// The file for a small note about the learner's file, such as "hints".
fs::path note_file(const Task& task, const std::string& subject);

// One line: the points of one lab, as last graded.
std::string summary_of_lab(const Task& one);

void print_status(const std::vector<Task>& tasks);

}  // namespace rb
