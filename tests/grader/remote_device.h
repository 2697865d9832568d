// The device, as the tests see it. It belongs to the task's process, so the CUDA calls that DeviceBuffer
// makes are requests to that. The linker sends them to remote_device.cpp; see CMakeLists.txt.
#pragma once

#include "common/device/checker/kernel_checks.h"

namespace rb::grader {

// The checks that run in the task's process.
KernelChecks& checks();

}  // namespace rb::grader
