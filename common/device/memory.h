// The three kinds of memory that a buffer can be in, and how each is allocated, copied and filled.
#pragma once

#include <cstddef>
#include <cstdlib>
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

// Tasks include this header, and Clang checks them without the aligned `operator new`.
inline void* allocate_on_host(std::size_t bytes) {
    constexpr std::size_t alignment = 256;  // as cudaMalloc's
    void* start = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
    if (start == nullptr) throw std::bad_alloc();
    return start;
}

inline void* allocate_bytes(std::size_t bytes, Memory memory) {
    if (memory == Memory::host) return allocate_on_host(bytes);
    void* start = nullptr;
    const cudaError_t error = memory == Memory::managed && bytes > 0
                                  ? cudaMallocManaged(&start, bytes)
                                  : cudaMalloc(&start, bytes);
    if (error == cudaErrorMemoryAllocation) {
        throw DeviceError("the device has no room for " + std::to_string(bytes / 1000000) +
                          " MB more; try a smaller image or model");
    }
    check(error);
    return start;
}

inline void free_bytes(void* start, Memory memory) {
    if (memory == Memory::host) return std::free(start);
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
