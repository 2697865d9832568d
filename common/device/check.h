// Every CUDA call returns an error code. check() turns one into an exception.
#pragma once

#include <stdexcept>
#include <string>

#include <cuda_runtime.h>

namespace rb {

struct DeviceError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    std::string message = cudaGetErrorString(error);
    if (error == cudaErrorInvalidConfiguration) {
        message +=
            ". A block has 1 to 1024 threads, and a grid at least 1 block: round the grid up, "
            "and launch nothing if there is no work.";
    }
    throw DeviceError(message);
}

// A launch returns nothing and does not wait. This waits, and throws what went wrong in it.
inline void finish_kernels() {
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
}

}  // namespace rb
