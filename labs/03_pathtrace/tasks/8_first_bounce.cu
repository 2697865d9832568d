// Task 3.8: Caching the first bounce (5 points, contract 1)
//
// Start the paths of `sample`, and leave their hits in `hits`. Trace as rarely as you can.
//
//     rays.shoot(n)   starts the paths of camera sample n: the same n gives the same rays
//     rays.trace()    fills `hits` with what they hit
//
// `hits` has at least one element, and `cache` is notes.slots times as long. `cache` and `notes` are
// for you to use, and keep their contents between calls. Sample s must use camera sample
// s % notes.slots, so that anti-aliasing and depth of field get that many samples, and not just one.
//
// Samples come in order, from 0. They may start again from 0, with the same camera or with another.
// You can compare cameras with == and !=. Keep the hits on the device.
//
// Provided: span.part(first, count) is the span of `count` elements that starts at `first`.
//
//     ./renderbook run 3 pearls --cache --skip 9
//     ./renderbook grade 3.8
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

__global__ void copy_hits_kernel(DeviceSpan<const Hit> from, DeviceSpan<Hit> to) {
    // SOLUTION: Copy one hit in each thread.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < to.size()) to[i] = from[i];
    // END
}

void first_bounce(PathCamera camera, int sample, CameraRays& rays, CacheNotes& notes,
                  DeviceSpan<Hit> cache, DeviceSpan<Hit> hits) {
    // SOLUTION: Invalidate a stale cache. Then load or fill this sample's slot. Delete the next line.
    // STARTER: not_done_yet();
    if (notes.camera != camera) notes.filled = 0;
    notes.camera = camera;

    constexpr int block = 256;
    const int blocks = divide_up(hits.size(), block);
    const int slot = sample % notes.slots;
    const DeviceSpan<Hit> kept = cache.part(slot * hits.size(), hits.size());
    rays.shoot(slot);
    if (slot < notes.filled) {
        copy_hits_kernel<<<blocks, block>>>(kept, hits);
    } else {
        rays.trace();
        copy_hits_kernel<<<blocks, block>>>(hits, kept);
        notes.filled = slot + 1;
    }
    // END
}

}  // namespace rb::pathtrace
