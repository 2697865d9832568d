// Extracts the part of a compiler's output that a learner needs.
#pragma once

#include <optional>
#include <string>

#include "common/tasks/catalog.h"
#include "common/tasks/task_files.h"

namespace rb {

// A line in one of the learner's files.
struct Place {
    const TaskFile* file;
    int line;  // 0 if it is not known
};

// The place that a line of a compiler's output names, if that is in one of these files.
std::optional<Place> place_in(const TaskFiles& files, const std::string& text);

// "file:12: message", and under it that line's code.
std::string message_at(Place place, const std::string& message);

// The same for a compiler's message, followed by what that means if it is a common one.
std::string explained(Place place, const std::string& message);

// The first error, at its line. Later errors mostly follow from the first.
std::string first_error(const TaskFiles& files, const std::string& output);

// The same, but it also knows the functions that the task must define.
std::string first_error(const Task& task, const TaskFiles& files, const std::string& output);

}  // namespace rb
