// The three kinds of memory that a buffer can be in, and how each is allocated, copied and filled.
#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <string>

#include "common/device/check.h"

namespace rb {

enum class Memory {
    device,   // for kernels
    host,     // for the CPU; it needs neither a GPU nor a driver
    managed,  // for both, in turns: CUDA's unified memory moves each page to whichever touches it
};

constexpr std::align_val_t buffer_alignment{256};  // as cudaMalloc's

inline cudaError_t allocate_managed(void** start, std::size_t bytes) {
#ifdef RENDERBOOK_EMULATED
    return cudaMalloc(start, bytes);  // the emulated device's memory is the host's
#else
    return bytes == 0 ? cudaSuccess : cudaMallocManaged(start, bytes);
#endif
}

inline void* allocate_bytes(std::size_t bytes, Memory memory) {
    if (memory == Memory::host) return operator new(bytes, buffer_alignment);
    void* start = nullptr;
    const cudaError_t error =
        memory == Memory::managed ? allocate_managed(&start, bytes) : cudaMalloc(&start, bytes);
    if (error == cudaErrorMemoryAllocation) {
        throw DeviceError("the device has no room for " + std::to_string(bytes / 1000000) +
                          " MB more; try a smaller image or model");
    }
    check(error);
    return start;
}

inline void free_bytes(void* start, Memory memory) {
    if (memory == Memory::host) return operator delete(start, buffer_alignment);
    cudaFree(start);
}

// Between the host and a buffer in `memory`.
inline void copy_bytes(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction,
                       Memory memory) {
    if (memory != Memory::host) return check(cudaMemcpy(to, from, bytes, direction));
    if (bytes > 0) std::memcpy(to, from, bytes);
}

inline void set_bytes(void* start, int value, std::size_t bytes, Memory memory) {
    if (memory != Memory::host) return check(cudaMemset(start, value, bytes));
    if (bytes > 0) std::memset(start, value, bytes);
}

}  // namespace rb
