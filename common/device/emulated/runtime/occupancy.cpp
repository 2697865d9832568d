#include "common/device/emulated/runtime/occupancy.h"

#include <algorithm>

#include "common/device/emulated/grid.h"
#include "common/device/emulated/runtime/call.h"
#include "common/device/emulated/runtime/device.h"

namespace rb::emulated {

int blocks_per_multiprocessor(const KernelLimits& kernel, int block_size,
                              std::size_t dynamic_shared_bytes) {
    constexpr std::size_t shared_unit = 128;  // shared memory is handed out in these
    const cudaDeviceProp& device = device_properties();
    if (block_size > device.maxThreadsPerBlock ||
        dynamic_shared_bytes > kernel.max_dynamic_shared_bytes()) {
        return 0;
    }

    const int warps = (block_size + warpSize - 1) / warpSize;
    const std::size_t shared_bytes =
        kernel.static_shared_bytes + dynamic_shared_bytes + device.reservedSharedMemPerBlock;
    const std::size_t units = (shared_bytes + shared_unit - 1) / shared_unit;
    return std::min({device.maxBlocksPerMultiProcessor,
                     device.maxThreadsPerMultiProcessor / warpSize / warps,
                     static_cast<int>(device.sharedMemPerMultiprocessor / shared_unit / units)});
}

}  // namespace rb::emulated

using namespace rb::emulated;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, AnyKernel kernel) {
    return runtime_call([&] {
        const KernelLimits& limits = limits_of_kernel(kernel.address);
        const int version = 10 * device_properties().major + device_properties().minor;
        result_at(attributes) = {limits.static_shared_bytes,
                                 static_cast<int>(limits.max_dynamic_shared_bytes()),
                                 limits.max_threads,
                                 version,
                                 version,
                                 0,
                                 0,
                                 0};
    });
}

cudaError_t cudaFuncSetAttribute(AnyKernel kernel, cudaFuncAttribute attribute, int value) {
    return runtime_call([&] {
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
        KernelLimits& limits = limits_of_kernel(kernel.address);
        require(value >= 0 && limits.static_shared_bytes + value <= max_shared_bytes);
        limits.chosen_dynamic_shared_bytes = value;
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, AnyKernel kernel,
                                                          int block_size,
                                                          std::size_t shared_bytes) {
    return runtime_call([&] {
        require(block_size > 0);
        result_at(blocks) =
            blocks_per_multiprocessor(limits_of_kernel(kernel.address), block_size, shared_bytes);
    });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, AnyKernel kernel,
                                               std::size_t shared_bytes, int max_block_size) {
    return runtime_call([&] {
        const KernelLimits& limits = limits_of_kernel(kernel.address);
        const int largest =
            max_block_size > 0 ? std::min(max_block_size, limits.max_threads) : limits.max_threads;
        result_at(grid_size) = result_at(block_size) = 0;
        for (int size = largest; size > 0; size = (size - 1) / warpSize * warpSize) {
            const int blocks = blocks_per_multiprocessor(limits, size, shared_bytes) *
                               device_properties().multiProcessorCount;
            if (blocks * size <= *grid_size * *block_size) continue;
            *grid_size = blocks;
            *block_size = size;
        }
    });
}
