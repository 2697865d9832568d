// Turns the report of a grader's process into points and messages.
#pragma once

#include "common/system/process.h"
#include "tools/grade.h"
#include "tools/test_report.h"

namespace rb {

constexpr const char* out_of_time = "out of time";

// Throws a MachineError if the grader or the task was stopped through no fault of the task's. `warnings`
// are shown if a test fails.
Grade grade_from(const Task& task, const ProcessResult& grader, const TestReport& report,
                 Device device, const std::string& warnings);

}  // namespace rb
