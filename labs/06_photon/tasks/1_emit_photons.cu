// Task 6.1: Emitting photons (10 points, contract 1)
//
// Fill `beams`, so that together they carry the flux (power) of all sources. For beam i:
//
//  1. Pick a source, each with the probability `chance`.
//  2. Sample a ray that leaves it, and compute its flux, `watts`. Both depend on its `kind`:
//         parallelogram   The origin is uniform over its area. The direction has the pdf cos / pi
//                         around its front normal. Its flux is pi * area * emission.
//         point           The origin is `position`, and the direction is uniform over the sphere.
//                         Its flux is `emission`.
//         any other       emit_from_other does both.
//  3. The beam's power is that flux, divided by the number of beams that this source gets on
//     average. Its `radiance` is the source's.
//
// There is at least one source. There may be no beams.
//
// Provided:
//     rules.photon_key(i, 0)                   for random_float(key, dimension) and random_pair, which
//                                              takes two dimensions. You may use any dimension.
//     pick_by_chance(sources, random)          a Source
//     cosine_direction(normal, random)         a direction with the pdf cos / pi
//     point_on_cap(-1, random)                 a uniform point on the sphere of radius 1
//     emit_from_other(source, random, random)  an Emission: origin, direction and watts
//
//     ./renderbook run 6 cornell_mirror --show emitted --photons 20000
//     ./renderbook grade 6.1
#include "labs/06_photon/contract.h"

namespace rb::photon {

// `where` and `whither` are pairs of uniform random numbers, for the position and the direction.
__device__ Emission emit_from(const Source& source, vec2 where, vec2 whither) {
    // SOLUTION: Do step 2: sample a ray, and compute the source's flux.
    // STARTER: return {};
    if (source.kind == Source::Kind::point) {
        return {source.position, point_on_cap(-1, whither), source.emission};
    }
    if (source.kind != Source::Kind::parallelogram) return emit_from_other(source, where, whither);

    const vec3 front = cross(source.edge_u, source.edge_v);
    const float area = length(front);
    return {.origin = source.position + where.x * source.edge_u + where.y * source.edge_v,
            .direction = cosine_direction(front / area, whither),
            .watts = pi * area * source.emission};
    // END
}

__global__ void emit_kernel(DeviceSpan<const Source> sources, PhotonRules rules,
                            DeviceSpan<Beam> beams) {
    // SOLUTION: Pick this beam's source, emit from it, and give the beam its part of the flux.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= beams.size()) return;

    const RandomKey key = rules.photon_key(i, 0);
    const Source source = pick_by_chance(sources, random_float(key, 4));
    const Emission emission = emit_from(source, random_pair(key, 0), random_pair(key, 2));
    const float expected_beams = source.chance * beams.size();
    beams[i] = {emission.origin, emission.direction, emission.watts / expected_beams,
                source.radiance};
    // END
}

void emit_photons(DeviceSpan<const Source> sources, PhotonRules rules, DeviceSpan<Beam> beams) {
    // SOLUTION: Launch a thread for each beam, and delete the next line.
    // STARTER: not_done_yet();
    if (beams.empty()) return;

    constexpr int block = 256;
    emit_kernel<<<divide_up(beams.size(), block), block>>>(sources, rules, beams);
    // END
}

}  // namespace rb::photon
