// --hidden: an instructor's own test cases, built into a second grader beside a lab's own.
#pragma once

#include "tools/exam.h"

namespace rb {

// The source files in `folder` for the labs of these tasks, such as 01_raycast/more.cpp. It is an
// error if there is no test among them.
std::vector<fs::path> hidden_files(const fs::path& folder, const std::vector<Task>& tasks);

// Builds the graders that have those tests, unless they are built already.
void add_hidden_tests(Exam& exam, const fs::path& folder, const std::vector<Task>& tasks);

}  // namespace rb
