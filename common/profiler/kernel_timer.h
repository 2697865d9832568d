// The file that kernel_timer.cpp writes. Its fields are separated by tabs, and its lines are in any order:
//
//     card    NUMBER  NAME
//     kernel  CARD    SYMBOL  START_NS  END_NS
//     error   MESSAGE
#pragma once

namespace rb::profiler {

// This environment variable has the file's path.
constexpr const char* kernel_times_variable = "RENDERBOOK_KERNEL_TIMES";

}  // namespace rb::profiler
