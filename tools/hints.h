// `hint`: the hints that are folded into a lab's handout, one more at each call.
#pragma once

#include "common/tasks/catalog.h"

namespace rb {

// What the <details> blocks hold, in the section whose heading starts "## ID ".
std::vector<std::string> hints_in(const std::string& handout, const std::string& task_id);

void print_next_hint(const Task& task);

}  // namespace rb
