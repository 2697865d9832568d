// What a program can ask about a kernel, and how many of its blocks fit on a multiprocessor. The
// host compiler assigns no GPU registers, so registers are never the limit here.
#pragma once

#include <cstddef>

#include "common/device/emulated/runtime/errors.h"

struct cudaFuncAttributes {
    std::size_t sharedSizeBytes;
    int maxDynamicSharedSizeBytes, maxThreadsPerBlock, ptxVersion, binaryVersion;
    std::size_t constSizeBytes, localSizeBytes;  // these three are not known, and are 0
    int numRegs;
};

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout,
};

enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100,
};

enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual,
};

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};

namespace rb::emulated {

// Any kernel, by its name or cast to void*.
struct AnyKernel {
    AnyKernel(const void* kernel) : address(kernel) {}

    template <class... Parameters>
    AnyKernel(void (*kernel)(Parameters...)) : address(reinterpret_cast<const void*>(kernel)) {}

    const void* address;
};

}  // namespace rb::emulated

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, rb::emulated::AnyKernel kernel);
cudaError_t cudaFuncSetAttribute(rb::emulated::AnyKernel kernel, cudaFuncAttribute attribute,
                                 int value);

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          rb::emulated::AnyKernel kernel,
                                                          int block_size, std::size_t shared_bytes);

// The largest block that fills a multiprocessor best, and the smallest grid that then fills the device.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size,
                                               rb::emulated::AnyKernel kernel,
                                               std::size_t shared_bytes = 0,
                                               int max_block_size = 0);

// Hints about caches, which change no result. Banks have four bytes on every current GPU.
// clang-format off
inline cudaError_t cudaFuncSetCacheConfig(rb::emulated::AnyKernel, cudaFuncCache)           { return cudaSuccess; }
inline cudaError_t cudaFuncSetSharedMemConfig(rb::emulated::AnyKernel, cudaSharedMemConfig) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache)                                  { return cudaSuccess; }
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig)                        { return cudaSuccess; }
// clang-format on

inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}
