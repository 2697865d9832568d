// Task 2.3: Blending over time (10 points, contract 1)
//
// `samples` has this frame's one sample for each pixel. Blend it with the pixel's history, as an
// exponential moving average. `trust` is the confidence in the history, from 0 to 1:
//
//     keep       = (1 - alpha) * history[i].trust
//     picture[i] = keep * history[i].color + (1 - keep) * samples[i]
//
// Where the trust is 0, as it is everywhere in the first frame, the picture is just the sample. The
// history's colour may then be anything, even NaN.
//
// alpha is from 0 to 1. The three buffers have the same length, which may be 0.
//
//     ./renderbook run 2
//     ./renderbook run 2 --path orbit --no-reproject --no-clamp
//     ./renderbook grade 2.3
#include "labs/02_aa/contract.h"

namespace rb::aa {

__global__ void blend_kernel(float alpha, DeviceSpan<const Rgb> samples,
                             DeviceSpan<const History> history, DeviceSpan<Rgb> picture) {
    // SOLUTION: Blend this thread's pixel.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= picture.size()) return;

    const Rgb sample = samples[i];
    const History past = history[i];
    const float keep = (1 - alpha) * past.trust;
    picture[i] = keep > 0 ? mix(sample, past.color, keep) : sample;  // 0 * NaN is NaN
    // END
}

void blend(float alpha, DeviceSpan<const Rgb> samples, DeviceSpan<const History> history,
           DeviceSpan<Rgb> picture) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (picture.empty()) return;

    constexpr int block = 256;
    blend_kernel<<<divide_up(picture.size(), block), block>>>(alpha, samples, history, picture);
    // END
}

}  // namespace rb::aa
