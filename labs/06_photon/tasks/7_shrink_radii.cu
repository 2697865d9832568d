// Task 6.7: Progressive photon mapping (10 points, contract 1)
//
// Pixel i has kept N = progress[i].photons photons so far, and has just found M = found[i] more. It
// keeps only the fraction alpha of the new ones, and shrinks its disc so that the density of
// photons in it stays the same:
//
//     photons = N + alpha * M
//     new area of the disc = old area * (N + alpha * M) / (N + M)
//
// A pixel that has found no photons stays unchanged.
//
// Then raise largest[0], which is not negative, to the largest new radius among the pixels whose
// `photons` is above 0. It sets the cell size of the next pass. Do a reduction within each warp or
// block first: you may access largest[0] at most twice for every 32 pixels.
//
// There may be no pixels.
//
// There is no atomicMax for floats. But floats that are not negative have the same order as their
// bits, __float_as_int(x), and you can reach the element as reinterpret_cast<int*>(&largest[0]).
//
//     ./renderbook run 6 cornell_mirror
//     ./renderbook grade 6.7
#include "labs/06_photon/contract.h"

namespace rb::photon {

__global__ void shrink_kernel(float alpha, DeviceSpan<const int> found,
                              DeviceSpan<Progress> progress, DeviceSpan<float> largest) {
    // SOLUTION: Update this pixel. Then find the warp's largest radius, and let one lane write it.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float radius = 0;  // a thread without a pixel must stay for the shuffles
    if (i < progress.size()) {
        Progress pixel = progress[i];
        if (found[i] > 0) {
            const float kept = pixel.photons + alpha * found[i];
            pixel.radius *= sqrtf(kept / (pixel.photons + found[i]));
            pixel.photons = kept;
            progress[i] = pixel;
        }
        if (pixel.photons > 0) radius = pixel.radius;
    }

    for (int step = warpSize / 2; step > 0; step /= 2) {
        radius = max(radius, __shfl_xor_sync(0xFFFFFFFF, radius, step));
    }
    if (threadIdx.x % warpSize == 0) {
        atomicMax(reinterpret_cast<int*>(&largest[0]), __float_as_int(radius));
    }
    // END
}

void shrink_radii(float alpha, DeviceSpan<const int> found, DeviceSpan<Progress> progress,
                  DeviceSpan<float> largest) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (progress.empty()) return;

    constexpr int block = 256;
    shrink_kernel<<<divide_up(progress.size(), block), block>>>(alpha, found, progress, largest);
    // END
}

}  // namespace rb::photon
