// Task 2.5: Clamping the history (20 points, contract 1)
//
// Blend as in task 3, but first apply neighbourhood clamping to the history's colour. Clamp each
// channel between its minimum and its maximum in the 3x3 samples around the pixel, which include the
// pixel's own. At the image's border, only the samples inside the image count.
//
// Nine threads need each sample, so read it from global memory once for each block. The block's
// threads copy their samples to a tile in shared memory, with a halo of one pixel on every side.
//
// size.width and size.height are at least 1, and may not be multiples of the block size.
//
//     ./renderbook run 2 --path orbit
//     ./renderbook run 2 --path orbit --show clamp
//     ./renderbook grade 2.5
#include "labs/02_aa/contract.h"

namespace rb::aa {

constexpr int block_width = 32;
constexpr int block_height = 8;
constexpr int tile_width = block_width + 2;
constexpr int tile_height = block_height + 2;

__global__ void clamp_kernel(ImageSize size, float alpha, DeviceSpan<const Rgb> samples,
                             DeviceSpan<const History> history, DeviceSpan<Rgb> picture) {
    // SOLUTION: Fill the tile together, and wait. Then clamp and blend this thread's pixel.
    __shared__ Rgb tile[tile_height][tile_width];

    const int left = blockIdx.x * block_width;
    const int top = blockIdx.y * block_height;
    const int thread = threadIdx.y * block_width + threadIdx.x;
    for (int slot = thread; slot < tile_width * tile_height; slot += block_width * block_height) {
        const int row = slot / tile_width;
        const int column = slot % tile_width;
        // Beyond the border, repeat the nearest sample. That leaves the range unchanged.
        const int from_x = min(max(left + column - 1, 0), size.width - 1);
        const int from_y = min(max(top + row - 1, 0), size.height - 1);
        tile[row][column] = samples[from_y * size.width + from_x];
    }
    __syncthreads();

    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;
    if (x >= size.width || y >= size.height) return;

    const Rgb sample = tile[threadIdx.y + 1][threadIdx.x + 1];
    Rgb least = sample;
    Rgb greatest = sample;
    for (int down = 0; down < 3; ++down) {
        for (int right = 0; right < 3; ++right) {
            const Rgb neighbour = tile[threadIdx.y + down][threadIdx.x + right];
            for (int c = 0; c < 3; ++c) {  // CUDA's min of floats is faster than GLM's of vectors
                least[c] = min(least[c], neighbour[c]);
                greatest[c] = max(greatest[c], neighbour[c]);
            }
        }
    }
    const int i = y * size.width + x;
    const History past = history[i];
    const float keep = (1 - alpha) * past.trust;
    picture[i] = keep > 0 ? mix(sample, clamp(past.color, least, greatest), keep) : sample;
    // END
}

void clamp_and_blend(ImageSize size, float alpha, DeviceSpan<const Rgb> samples,
                     DeviceSpan<const History> history, DeviceSpan<Rgb> picture) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(block_width, block_height);
    const dim3 grid(divide_up(size.width, block_width), divide_up(size.height, block_height));
    clamp_kernel<<<grid, block>>>(size, alpha, samples, history, picture);
    // END
}

}  // namespace rb::aa
