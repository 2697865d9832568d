// The host compiler accepts much that is not CUDA, such as a kernel without __global__. Where there is no
// nvcc to say so, Clang's CUDA front end does, with the headers in common/device/front_end.
//
// The aim is nvcc's verdict. So of Clang's errors only those about CUDA count, and two rules are added that
// nvcc has and Clang lacks.
#pragma once

#include "common/tasks/compiler.h"

namespace rb {

// Why the files are not valid CUDA, or nothing. `clang` is what the kit's step of that name made of them.
std::string cuda_error_in_program(const TaskFiles& files, const Compiled& clang);

// The same with one more rule, as a task uses Thrust only on the device.
std::string cuda_error_in_task(const TaskFiles& files, const Compiled& clang);

}  // namespace rb
