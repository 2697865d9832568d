// Stopping a kernel.
#pragma once

#include <string>

#include "common/device/emulated/runtime/call.h"

namespace rb::emulated {

// Ends the running kernel with an error, whose text is `reason` and the thread's position. The
// thread is abandoned without unwinding its stack, since a hook may not throw.
[[noreturn]] void fault(const std::string& reason, cudaError_t error = cudaErrorLaunchFailure,
                        const std::string& advice = "");

[[noreturn]] inline void fault_for_division_by_zero() {
    fault("an integer is divided by zero", cudaErrorLaunchFailure,
          "A GPU reports no error for that, and its result is undefined.");
}

}  // namespace rb::emulated
