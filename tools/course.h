// course.json: an instructor's own points, and which tasks are optional.
#pragma once

#include <optional>
#include <vector>

#include "common/tasks/catalog.h"

namespace rb {

// The course file in the source folder, if there is one, or what RENDERBOOK_COURSE names. That may
// be "none".
std::optional<fs::path> course_file();

// The tasks with that file's points and options, if there is one.
std::vector<Task> under_course(std::vector<Task> tasks);

}  // namespace rb
