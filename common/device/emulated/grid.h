// A launch's limits, and how it is described.
#pragma once

#include <cstdint>
#include <string>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

// The number of threads in a block, or of blocks in a grid.
inline std::uint64_t volume(dim3 size) {
    return std::uint64_t{size.x} * size.y * size.z;
}

// The position of the `index`th thread in a block, or block in a grid: x runs fastest.
template <class Index>
uint3 position_in(dim3 size, Index index) {
    const Index row = index / size.x;
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(row % size.y),
            static_cast<unsigned>(row / size.y)};
}

// Such as "3x6 blocks of 32x8 threads".
std::string to_text(const LaunchShape& shape);

KernelLimits& limits_of_kernel(const void* kernel);

int blocks_per_multiprocessor(const KernelLimits& kernel, int block_size,
                              std::size_t dynamic_shared_bytes);

}  // namespace rb::emulated
