// Runs one block of a kernel on the calling host thread.
#pragma once

#include <cstdint>
#include <string>

#include "common/device/emulated/launch.h"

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

// Runs the block that blockIdx and blockDim describe. Returns what went wrong, or nothing.
std::string run_block(const Kernel& kernel);

}  // namespace rb::emulated
