// course.json: an instructor's own points, and which tasks are optional.
#pragma once

#include <optional>
#include <vector>

#include "common/tasks/catalog.h"

namespace rb {

// The one in the source folder, if there is one, or what RENDERBOOK_COURSE names. That may be "none".
std::optional<fs::path> course_file();

// The tasks as that file has them, if there is one.
std::vector<Task> under_course(std::vector<Task> tasks);

}  // namespace rb
