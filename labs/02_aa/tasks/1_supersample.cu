// Task 2.1: Supersampling (15 points, contract 1)
//
// Supersampling anti-aliasing (SSAA): divide each pixel into grid_side x grid_side equal squares, and
// take a sample at the centre of each.
//
//     sampler.color_at(x, y, offset)
//
// is the light seen in pixel (x, y), at `offset` from its centre. The pixel covers the offsets from
// (-0.5, -0.5) to (0.5, 0.5). Write the mean of the samples to picture[y * size.width + x]. The
// colours are linear, and may be brighter than 1. Do not convert or clamp them.
//
// grid_side, size.width and size.height are at least 1. Allocate no memory for the samples.
//
//     ./renderbook run 2 --aa ssaa --grid 3
//     ./renderbook grade 2.1
#include "common/engines/ray/sampler.cuh"
#include "labs/02_aa/contract.h"

namespace rb::aa {

__global__ void supersample_kernel(Sampler sampler, ImageSize size, int grid_side,
                                   DeviceSpan<Rgb> picture) {
    // SOLUTION: Find this thread's pixel, add up its samples, and write their mean.
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) return;

    const float side = grid_side;
    Rgb sum(0);
    for (int row = 0; row < grid_side; ++row) {
        for (int column = 0; column < grid_side; ++column) {
            const vec2 offset = (vec2(column, row) + 0.5F) / side - 0.5F;
            sum += sampler.color_at(x, y, offset);
        }
    }
    picture[y * size.width + x] = sum / (side * side);
    // END
}

void supersample(Sampler sampler, ImageSize size, int grid_side, DeviceSpan<Rgb> picture) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(8, 8);  // so that a warp's rays lie close together
    const dim3 grid(divide_up(size.width, block.x), divide_up(size.height, block.y));
    supersample_kernel<<<grid, block>>>(sampler, size, grid_side, picture);
    // END
}

}  // namespace rb::aa
