// Task 2.2: Halton jitter (10 points, contract 1)
//
// Each frame samples a different point of every pixel. Write each frame's jitter, which is its offset
// from the pixel's centre, in pixels:
//
//     offsets[frame] = (halton(frame + 1, 2) - 0.5, halton(frame + 1, 3) - 0.5)
//
// halton(index, base) is the radical inverse: it writes the index in that base, and mirrors its
// digits at the point. 6 is 110 in base 2, so halton(6, 2) is 0.011 in base 2, which is 3/8.
//
// There may be any number of offsets, or none.
//
//     ./renderbook run 2 --show jitter --frames 16
//     ./renderbook grade 2.2
#include "labs/02_aa/contract.h"

namespace rb::aa {

__device__ float halton(int index, int base) {
    // SOLUTION: Go through the index's digits, from the last, and add each one times its weight.
    // STARTER: return 0;
    float result = 0;
    float weight = 1.0F / base;
    for (; index > 0; index /= base) {
        result += weight * (index % base);
        weight /= base;
    }
    return result;
    // END
}

__global__ void jitter_kernel(DeviceSpan<vec2> offsets) {
    // SOLUTION: Write the offset of this thread's frame.
    const int frame = blockIdx.x * blockDim.x + threadIdx.x;
    if (frame >= offsets.size()) return;

    offsets[frame] = vec2(halton(frame + 1, 2), halton(frame + 1, 3)) - 0.5F;
    // END
}

void halton_jitter(DeviceSpan<vec2> offsets) {
    // SOLUTION: Launch a thread for each offset, and delete the next line.
    // STARTER: not_done_yet();
    if (offsets.empty()) return;

    constexpr int block = 256;
    jitter_kernel<<<divide_up(offsets.size(), block), block>>>(offsets);
    // END
}

}  // namespace rb::aa
