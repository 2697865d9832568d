// Of all that a compiler says about a task, the part that a learner needs.
#pragma once

#include <string>

#include "common/tasks/catalog.h"

namespace rb {

// The first error, at its line in `file`. Later errors mostly follow from the first.
std::string first_error(const Task& task, const fs::path& file, const std::string& output);

}  // namespace rb
