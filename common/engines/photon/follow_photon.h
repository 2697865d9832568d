// Photon tracing: the whole path of one photon, with Russian roulette at every bounce.
#pragma once

#include "common/engines/photon/photon_rules.h"
#include "common/engines/photon/surfaces.h"

namespace rb {

// Calls land(photon, surface, leaving) at each non-specular surface, where a photon is stored.
// `leaving` is the direction in which the path continues, if it survives the roulette.
template <class Land>
__host__ __device__ void follow_photon(const DeviceScene& scene, const PhotonRules& rules,
                                       int number, Beam beam, Meter& meter, Land land) {
    for (int rays = 1; rays < rules.max_depth; ++rays) {
        const Interaction surface = next_surface(scene, beam.ray(), meter);
        if (!surface.is_hit) return;

        const RandomKey key = rules.photon_key(number, rays);
        const Scatter next = scatter_photon(surface, beam.direction, key);
        if (!surface.is_specular()) land(photon_on(surface, beam, rays), surface, next.leaving);

        const float survival = glm::min(largest_magnitude(next.weight), 1.0F);
        if (random_float(key, dimension::roulette) >= survival) return;
        beam = {surface.position + (next.goes_through ? -surface.lift : surface.lift), next.leaving,
                beam.power * next.weight / survival, beam.radiance};
    }
}

}  // namespace rb
