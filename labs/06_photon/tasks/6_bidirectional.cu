// Task 6.6: Bidirectional photon mapping (10 points, contract 1)
//
// Weight every way of making a path by multiple importance sampling (MIS), with the balance
// heuristic. A "share" is an MIS weight. Photon paths and camera paths both carry `odds`, a running
// sum of pdf ratios from which those weights are computed.
//
// Write D(a, b) for density_of(surface, a, b): the pdf with which a path that came from direction a
// leaves in direction b, divided by the cosine of b. A path that came from the direction `from` and
// leaves in the direction `to` continues with
//
//     odds = (1 + odds * D(to, from)) / D(from, to)
//
// Mirrors and glass leave the odds unchanged.
//
// trace_with_odds: trace as in task 2, with the same store. A path starts with the odds
// 1 / rules.lamp_density(beam.radiance), and a photon stores the odds with which it arrived.
// lamp_density is the emission pdf, times the number of photons, times the area of a disc.
//
// gather_shares: gather as in task 4, but multiply each photon's light by its MIS weight
//
//     1 / (1 + photon.odds * D(point.from, photon.from()) + point.odds * D(photon.from(), point.from))
//
// extend_paths: leave a pixel unchanged unless its point is_found(). Bounce off the point, and
// replace it by the next visible point, with the new odds. Add any emission that the path hits on
// the way to light[i], multiplied by the MIS weight
//
//     1 / (1 + odds * rules.lamp_density(brightness(emission)))
//
// There may be no beams, no room in the store, or no pixels.
//
// Provided, besides a Meter as before:
//     follow_photon(scene, rules, i, beam, meter, land)
//         Task 2's loop. It calls land(Photon, const Interaction&, vec3 leaving) wherever task 2
//         stored a photon.
//     gather_light(neighbours, rules, i, point, disc, meter, share_of)
//         Task 4's sum, with each photon weighted by float share_of(const Photon&). It returns a
//         Gathered: add its `light` and `found` to the pixel's.
//     path_from(point, rules, pixel)
//         Returns a Path that has bounced off the point. Its `direction` is the new direction.
//     look_along(scene, rules, path, point.rays, meter, glow)
//         Returns the next VisiblePoint, with odds of 0. It calls glow(Rgb throughput, Rgb emission)
//         for the emission on the way.
//
//     ./renderbook run 6 cornell_metal --method bidirectional
//     ./renderbook grade 6.6
#include "common/engines/photon/follow_photon.h"
#include "common/engines/photon/look_along.h"
#include "common/engines/ray/trace.cuh"
#include "labs/06_photon/contract.h"

namespace rb::photon {

__device__ float odds_after(float odds, const Interaction& surface, vec3 from, vec3 to) {
    // SOLUTION: Update the odds with the first formula above.
    // STARTER: return 0;
    return (1 + odds * density_of(surface, to, from)) / density_of(surface, from, to);
    // END
}

__global__ void odds_kernel(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                            PhotonStore store, DeviceSpan<Cost> costs) {
    // SOLUTION: Follow this beam. Where it lands, store a photon with the odds, and update them.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= beams.size()) return;

    Meter meter(costs[i]);
    const unsigned room = store.photons.size();
    float odds = 1 / rules.lamp_density(beams[i].radiance);
    const auto land = [&](Photon photon, const Interaction& surface, vec3 leaving) {
        photon.odds = odds;
        const unsigned long long slot = atomicAdd(&store.count[0], 1ULL);
        if (slot < room) store.photons[slot] = photon;
        odds = odds_after(odds, surface, photon.from(), leaving);
    };
    follow_photon(scene, rules, i, beams[i], meter, land);
    // END
}

__global__ void shares_kernel(Neighbours neighbours, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Gather at this pixel's point, with each photon's MIS weight.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size() || !pixels.points[i].is_found()) return;

    Meter meter(pixels.costs[i]);
    const VisiblePoint point = pixels.points[i];
    const Disc disc = pixels.discs[i];
    const auto share_of = [&](const Photon& photon) {
        const float earlier = photon.odds * density_of(point.surface, point.from, photon.from());
        const float later = point.odds * density_of(point.surface, photon.from(), point.from);
        return 1 / (1 + earlier + later);
    };
    const Gathered sum = gather_light(neighbours, rules, i, point, disc, meter, share_of);
    pixels.light[i] += sum.light;
    pixels.found[i] += sum.found;
    // END
}

__global__ void extend_kernel(DeviceScene scene, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Bounce off this pixel's point, update the odds, and look for the next.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size() || !pixels.points[i].is_found()) return;

    Meter meter(pixels.costs[i]);
    const VisiblePoint point = pixels.points[i];
    const Path path = path_from(point, rules, pixels.first + i);
    const float odds = odds_after(point.odds, point.surface, point.from, path.direction);
    const auto add_emission = [&](Rgb throughput, Rgb emission) {
        const float weight = 1 / (1 + odds * rules.lamp_density(brightness(emission)));
        pixels.light[i] += weight * throughput * emission;
    };
    VisiblePoint next = look_along(scene, rules, path, point.rays, meter, add_emission);
    next.odds = odds;
    pixels.points[i] = next;
    // END
}

void trace_with_odds(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                     PhotonStore store, DeviceSpan<Cost> costs) {
    // SOLUTION: Launch a thread for each beam, and delete the next line.
    // STARTER: not_done_yet();
    if (beams.empty()) return;

    constexpr int block = 64;
    odds_kernel<<<divide_up(beams.size(), block), block>>>(scene, rules, beams, store, costs);
    // END
}

void gather_shares(Neighbours neighbours, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (pixels.size() == 0) return;

    constexpr int block = 64;
    shares_kernel<<<divide_up(pixels.size(), block), block>>>(neighbours, rules, pixels);
    // END
}

void extend_paths(DeviceScene scene, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (pixels.size() == 0) return;

    constexpr int block = 64;
    extend_kernel<<<divide_up(pixels.size(), block), block>>>(scene, rules, pixels);
    // END
}

}  // namespace rb::photon
