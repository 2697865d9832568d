// Task 6.2: Tracing photons (15 points, contract 1)
//
// Follow each beam for at most rules.max_depth - 1 rays, which leaves one ray for the camera's
// path. At the end of the beam's ray number `rays` (1, 2, ...):
//
//  1. If it has hit nothing (is_hit is false), it ends.
//  2. Unless the surface is_specular(), append a photon to the store, with the power that arrived.
//  3. Sample its next direction. Then play Russian roulette: the beam survives with the probability
//     chance = min(largest_magnitude(weight), 1).
//  4. If it survives, multiply its power by weight / chance. Its next ray starts just off the
//     surface: at position + lift, or at position - lift if it goes_through.
//
// store.count[0] must count every photon, including those for which store.photons has no room.
// Write only the ones that fit, in any order. The pipeline sees the count, enlarges the store, and
// calls you again.
//
// There may be no beams, and store.photons may be empty.
//
// Provided:
//     Meter meter(costs[i])                    counts beam i's work until the meter is destroyed
//     next_surface(scene, beam.ray(), meter)   an Interaction
//     photon_on(surface, beam, rays)           a Photon
//     rules.photon_key(i, rays)                the key for random_float(key, dimension::roulette),
//                                              and for scatter_photon
//     scatter_photon(surface, direction, key)  a Scatter: leaving, weight and goes_through
//
// Off limits: follow_photon.
//
//     ./renderbook run 6 cornell_mirror --show photons --photons 20000
//     ./renderbook grade 6.2
#include "common/engines/ray/trace.cuh"
#include "labs/06_photon/contract.h"

namespace rb::photon {

// __launch_bounds__(1024) makes the compiler limit a thread to 64 registers, so that a block of
// 1024 would fit. Then more warps can run at once, whatever the size of the blocks that you launch.
__global__ void __launch_bounds__(1024)
    trace_kernel(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                 PhotonStore store, DeviceSpan<Cost> costs) {
    // SOLUTION: Follow this thread's beam to its end, and store photons on the way.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= beams.size()) return;

    Meter meter(costs[i]);
    Beam beam = beams[i];
    const unsigned room = store.photons.size();
    for (int rays = 1; rays < rules.max_depth; ++rays) {
        const Interaction surface = next_surface(scene, beam.ray(), meter);
        if (!surface.is_hit) return;
        if (!surface.is_specular()) {
            const unsigned long long slot = atomicAdd(&store.count[0], 1ULL);
            if (slot < room) store.photons[slot] = photon_on(surface, beam, rays);
        }

        const RandomKey key = rules.photon_key(i, rays);
        const Scatter next = scatter_photon(surface, beam.direction, key);
        const float chance = min(largest_magnitude(next.weight), 1.0F);
        if (random_float(key, dimension::roulette) >= chance) return;
        beam.origin = surface.position + (next.goes_through ? -surface.lift : surface.lift);
        beam.direction = next.leaving;
        beam.power *= next.weight / chance;
    }
    // END
}

void trace_photons(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                   PhotonStore store, DeviceSpan<Cost> costs) {
    // SOLUTION: Launch a thread for each beam, and delete the next line.
    // STARTER: not_done_yet();
    if (beams.empty()) return;

    constexpr int block = 64;  // a block keeps its registers until its longest path has ended
    trace_kernel<<<divide_up(beams.size(), block), block>>>(scene, rules, beams, store, costs);
    // END
}

}  // namespace rb::photon
