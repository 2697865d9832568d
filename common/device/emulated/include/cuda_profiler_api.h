// Replaces NVIDIA's header of this name. As on a GPU, these do nothing unless a profiler is attached.
#pragma once

#include <cuda_runtime.h>

inline cudaError_t cudaProfilerStart() {
    return cudaSuccess;
}

inline cudaError_t cudaProfilerStop() {
    return cudaSuccess;
}
