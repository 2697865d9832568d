// What Microsoft's C/C++ extension for VS Code reads before a file. Its CUDA mode needs nvcc, so it
// reads CUDA as C++, as the emulated device's compiler does.
#pragma once

#include <cuda_runtime.h>

// Nothing rewrites a launch here, so <<< would be error 29, "expected an expression".
#ifdef __INTELLISENSE__
#pragma diag_suppress 29
#endif
