// What a DeviceSpan does in a learner's task, which is compiled with RENDERBOOK_CHECKED: it checks each
// index. Other code pays nothing.
//
// The emulated device's checker sees every access by itself. Nothing can watch a kernel on a GPU, so
// there the spans of the grader's buffers keep a log.
#pragma once

#include <cstdint>

#include <cuda_runtime.h>

#include "common/device/check.h"

namespace rb {

struct ElementLog {
    unsigned accesses;
    unsigned last_thread;  // numbered through the whole grid
};

struct AccessLog {
    ElementLog* elements;
    bool is_incomplete;     // the task has taken a raw pointer
    unsigned bad_accesses;  // accesses out of bounds; the fields below describe the first
    std::int64_t bad_index;
    uint3 bad_block;
    uint3 bad_thread;
};

#if defined(RENDERBOOK_CHECKED) && defined(RENDERBOOK_EMULATED)

// Ends the kernel if the index is out of bounds.
std::int64_t checked_index(const void* elements, std::int64_t index, int size, int first,
                           AccessLog* log);

inline void log_raw_pointer(AccessLog* /*log*/) {}

#elif defined(RENDERBOOK_CHECKED)

// A logged buffer has a spare element at its end, where out-of-bounds accesses do no harm.
__device__ inline std::int64_t log_access(AccessLog& log, std::int64_t index, int size, int first) {
    if (index < 0 || index >= size) {
        if (atomicAdd(&log.bad_accesses, 1U) == 0) {
            log.bad_index = index;
            log.bad_block = blockIdx;
            log.bad_thread = threadIdx;
        }
        return size;
    }
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    atomicAdd(&log.elements[first + index].accesses, 1U);
    atomicExch(&log.elements[first + index].last_thread,
               block * blockDim.x * blockDim.y * blockDim.z + thread);
    return index;
}

// The index to use in place of `index`, in a span that starts at `first` of its buffer. Without a
// log, an index out of bounds ends the kernel.
__host__ __device__ inline std::int64_t checked_index(const void* /*elements*/, std::int64_t index,
                                                      int size, int first, AccessLog* log) {
#ifdef __CUDA_ARCH__
    if (log != nullptr) return log_access(*log, index, size, first);
    if (index < 0 || index >= size) __trap();
    return index;
#else
    throw DeviceError("host code indexed a DeviceSpan; only kernels can reach device memory");
#endif
}

__host__ __device__ inline void log_raw_pointer(AccessLog* log) {
    if (log == nullptr) return;
#ifdef __CUDA_ARCH__
    log->is_incomplete = true;
#else
    cudaMemset(&log->is_incomplete, 1, sizeof(bool));
#endif
}

#endif

}  // namespace rb
