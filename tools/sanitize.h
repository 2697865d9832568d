// `grade --sanitize`: a task's tests again, on a GPU, under NVIDIA's compute-sanitizer.
#pragma once

#include "tools/grade.h"

namespace rb {

// Throws InputError unless this build and this machine can do it.
void require_sanitizer();

// A task in which the sanitizer finds an error scores nothing.
Grade sanitized(Grade grade, const GradedBuild& build, const Exam& exam);

}  // namespace rb
