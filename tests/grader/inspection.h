// What costs a task all its points before any of its code has run.
#pragma once

#include "common/tasks/catalog.h"
#include "common/tasks/refusal.h"
#include "tests/grader/protocol.h"

namespace rb::grader {

std::optional<Refusal> reason_to_refuse(const Task& task, const Inspection& inspection,
                                        const std::string& module_bytes);

}  // namespace rb::grader
