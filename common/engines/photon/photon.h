// A photon is a packet of light power (flux). It is a Beam while in flight, and a Photon once it is
// stored on a surface.
#pragma once

#include "common/math/octahedral.h"
#include "common/math/ray.h"

namespace rb {

// A photon in flight.
struct Beam {
    vec3 origin;
    vec3 direction;  // of length 1
    Rgb power;       // watts
    float radiance;  // of its source

    __host__ __device__ Ray ray() const { return {origin, direction, infinity}; }
};

// The struct has three parts of 16 bytes. Most photons that a search looks at are too far away, and
// for those it loads only the first part.
struct alignas(16) Photon {
    static constexpr int direction_bits = 16;

    vec3 position;
    int rays;            // the length of its path from the light: 1 for direct light
    vec3 normal;         // the geometric normal, on the side that the photon hit
    float odds;          // the running sum of pdf ratios, for bidirectional MIS weights
    Rgb power;           // watts, as it arrived
    unsigned from_code;  // see from()

    // The direction back along its last ray. It is stored in octahedral encoding, which costs
    // nothing on a diffuse surface, whose BSDF does not depend on it.
    __host__ __device__ vec3 from() const {
        return octahedral_direction(from_code, direction_bits);
    }
};

// Two normals count as belonging to the same surface if the cosine between them is above this.
constexpr float same_surface_cosine = 0.5F;

}  // namespace rb
