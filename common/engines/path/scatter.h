// What a BSDF (bidirectional scattering distribution function) returns.
//
// `arriving` is the direction of a ray towards the surface, and `leaving` is a direction away from
// it. For a camera path, most books write these as -wo and wi. Camera paths and photons scatter in
// the same way, except for the factor Scatter::squeeze.
#pragma once

#include "common/math/vector.h"

namespace rb {

// The BSDF, evaluated for one pair of directions.
struct Reflection {
    Rgb value;      // the BSDF, times the cosine of `leaving`
    float density;  // the pdf with which a bounce samples `leaving`, per solid angle
};

// A BSDF sample.
struct Scatter {
    vec3 leaving;
    Rgb weight;     // BSDF * cosine / pdf, which multiplies the throughput; 0 if the path ends
    float density;  // the pdf; 0 for mirrors and glass, whose BSDF is a delta distribution
    bool goes_through = false;  // transmission: the ray is refracted to the other side
    // The radiance scale (eta_i / eta_t)^2. Refraction changes radiance by this factor, but does
    // not change a photon's power.
    float squeeze = 1;
};

}  // namespace rb
