// Which of a lab's settings have no effect on a job, as --grid has none without --aa ssaa.
#pragma once

#include "common/app/lab.h"

namespace rb {

bool has_effect(const Lab& lab, const Setting& setting, const Job& job, Backend backend);

// Warns about settings that were changed but have no effect on any of these back ends, and about
// those that leave the view blank.
void warn_of_idle_settings(const Lab& lab, const Job& job, const std::vector<Backend>& backends);

}  // namespace rb
