// From what a grader's process left behind to points and words.
#pragma once

#include "common/system/process.h"
#include "tools/grade.h"
#include "tools/test_report.h"

namespace rb {

Grade grade_from(const Task& task, const ProcessResult& process, const TestReport& report);

}  // namespace rb
