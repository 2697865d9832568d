// Task 2.6: Measuring the error (20 points, contract 1)
//
// Write the root mean square error (RMSE) of the picture to result[0]. `truth` is the ground truth.
// For n pixels, of 3 channels each:
//
//     result[0] = sqrt(the sum of all (picture - truth)^2 / (3 n)),  or 0 if n is 0
//
// Use a parallel reduction: add in many blocks, and within each warp by shuffles. Use `scratch` for
// the blocks' sums. It has from 32 to 1024 floats, however many pixels there are. Both it and
// `result` start uninitialised, and only kernels can write to them.
//
//     ./renderbook run 2 --show error --size 320x180 --aa none
//     ./renderbook grade 2.6
#include "labs/02_aa/contract.h"

namespace rb::aa {

constexpr int block_size = 256;
constexpr unsigned all_lanes = 0xFFFFFFFF;

// All 32 lanes of a warp call this together. Lane 0 gets the sum of their values.
__device__ float warp_sum(float value) {
    // SOLUTION: Add the upper half of the lanes to the lower half, until one lane is left.
    // STARTER: return value;
    for (int distance = warpSize / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(all_lanes, value, distance);
    }
    return value;
    // END
}

// All threads of a block call this together. Thread 0 gets the sum of their values.
__device__ float block_sum(float value) {
    // SOLUTION: Pass each warp's sum through shared memory, and add those up.
    // STARTER: return value;
    constexpr int warps = block_size / 32;
    __shared__ float warp_sums[warps];

    const float sum = warp_sum(value);
    if (threadIdx.x % warpSize == 0) warp_sums[threadIdx.x / warpSize] = sum;
    __syncthreads();
    if (threadIdx.x >= warpSize) return 0;
    return warp_sum(threadIdx.x < warps ? warp_sums[threadIdx.x] : 0);
    // END
}

__global__ void squares_kernel(DeviceSpan<const Rgb> picture, DeviceSpan<const Rgb> truth,
                               DeviceSpan<float> scratch) {
    // SOLUTION: Add up this thread's squared errors, and write the block's sum to `scratch`.
    float sum = 0;
    const int threads = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < picture.size(); i += threads) {
        const Rgb error = picture[i] - truth[i];
        sum += dot(error, error);
    }
    sum = block_sum(sum);
    if (threadIdx.x == 0) scratch[blockIdx.x] = sum;
    // END
}

// Launch this with one block. The first `blocks` elements of `scratch` are the blocks' sums.
__global__ void root_kernel(DeviceSpan<const float> scratch, int blocks, int pixels,
                            DeviceSpan<float> result) {
    // SOLUTION: Add up the blocks' sums, and write the result.
    float sum = 0;
    for (int i = threadIdx.x; i < blocks; i += blockDim.x) {
        sum += scratch[i];
    }
    sum = block_sum(sum);
    if (threadIdx.x == 0) result[0] = pixels > 0 ? sqrtf(sum / (3.0F * pixels)) : 0;
    // END
}

void rmse(DeviceSpan<const Rgb> picture, DeviceSpan<const Rgb> truth, DeviceSpan<float> scratch,
          DeviceSpan<float> result) {
    // SOLUTION: Launch both kernels, and delete the next line.
    // STARTER: not_done_yet();
    const int blocks = min(divide_up(picture.size(), block_size), scratch.size());
    if (blocks > 0) squares_kernel<<<blocks, block_size>>>(picture, truth, scratch);
    root_kernel<<<1, block_size>>>(scratch, blocks, picture.size(), result);
    // END
}

}  // namespace rb::aa
