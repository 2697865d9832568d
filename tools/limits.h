// What a task may use while it is graded.
#pragma once

#include "common/system/watchdog.h"

namespace rb {

#ifdef __SANITIZE_ADDRESS__
constexpr int overhead = 4;  // of a grader that is itself under AddressSanitizer
#else
constexpr int overhead = 1;
#endif

// A right answer needs about a second, and under 300 MB besides what a GPU's driver takes.
constexpr int cpu_seconds_per_task = 10 * overhead;
constexpr int max_output_bytes = 16 << 20;
constexpr Allowance emulated_allowance{5, 300, 500e6 * overhead};
constexpr Allowance gpu_allowance{120, 300, 4000e6};

// On a profile's larger input, a solution needs about two seconds.
constexpr int cpu_seconds_per_profile = 40 * overhead;
constexpr Allowance profile_allowance{5, 300, 2000e6 * overhead};

// The grader's own process needs less, unless a task calls it back in an endless loop.
constexpr int grader_cpu_seconds = 2 * cpu_seconds_per_task;
constexpr Allowance grader_allowance{900, 900, 500e6 * overhead};

}  // namespace rb
