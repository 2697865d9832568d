// Programs time a kernel by launching it hundreds of times, which here would take minutes. But a
// kernel's results depend only on its arguments and on memory. So if a launch has once left all
// memory as it found it, the same launch on the same memory need not run again.
#pragma once

#include <atomic>
#include <functional>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

// Calls `run` unless that is known to change nothing. `run` returns whether the launch succeeded.
void run_unless_repeated(const LaunchShape& shape, const Kernel& kernel,
                         const std::function<bool()>& run);

// A kernel that prints has an effect outside memory.
extern std::atomic<std::int64_t> prints_by_kernels;

}  // namespace rb::emulated
