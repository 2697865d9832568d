// Traces a camera path to its next visible point, where photons are gathered.
#pragma once

#include "common/engines/path/steps.h"
#include "common/engines/photon/photon_rules.h"
#include "common/engines/photon/surfaces.h"
#include "common/engines/photon/visible_point.h"

namespace rb {

// Follows a path through mirrors and glass to the next non-specular surface. `rays` is the number
// of rays that the path has so far. Calls on_emission(throughput, emission) for each emitter that
// it hits on the way, and for the background.
template <class OnEmission>
__host__ __device__ VisiblePoint look_along(const DeviceScene& scene, const PhotonRules& rules,
                                            Path path, int rays, Meter& meter,
                                            OnEmission on_emission) {
    while (path.is_alive()) {
        const Interaction surface = next_surface(scene, path.ray(), meter);
        if (surface.emission != Rgb(0)) on_emission(path.throughput, surface.emission);
        if (!surface.is_hit || ++rays >= rules.max_depth) break;
        if (!surface.is_specular()) return {surface, -path.direction, rays, path.throughput, 0};
        bounce_path(path, surface, Fresnel::exact, rules.camera_key(path.pixel, rays));
    }
    return no_point();
}

// The path that continues from a visible point, in a direction sampled from the BSDF. Russian
// roulette may have ended it.
__host__ __device__ inline Path path_from(const VisiblePoint& point, const PhotonRules& rules,
                                          unsigned pixel) {
    const RandomKey key = rules.camera_key(pixel, point.rays);
    Path path{point.surface.position, pixel, -point.from, infinity, point.throughput, 0};
    bounce_path(path, point.surface, Fresnel::exact, key);
    if (point.rays > 1) play_roulette(path, key);
    return path;
}

}  // namespace rb
