// The settings that all threads share in one pass of photon mapping.
#pragma once

#include "common/engines/path/path.h"

namespace rb {

// The kernel of the density estimate: `plain` is constant over the disc, and `weighted` is a cone
// filter.
enum class Average { plain, weighted };

struct PhotonRules {
    std::uint64_t seed;
    unsigned pass;
    int max_depth;  // the most rays in a whole path: a photon's and the camera's together
    Average average;
    float merges_per_radiance;  // photons per pass * merge area / total power of the lights

    // The random numbers for what a path does after this many rays, which is 0 at its start.
    __host__ __device__ RandomKey camera_key(unsigned pixel, unsigned rays) const {
        return {seed, pixel, pass, rays};
    }

    __host__ __device__ RandomKey photon_key(unsigned number, unsigned rays) const {
        return {seed, number, pass, ~rays};
    }

    // Emission pdf * photon count * merge area, for a light with this radiance. The pdf is per area
    // and per projected solid angle, so it is radiance / total power. MIS compares this with the
    // pdf of a camera path that hits the light.
    __host__ __device__ float lamp_density(float radiance) const {
        return merges_per_radiance * radiance;
    }
};

}  // namespace rb
