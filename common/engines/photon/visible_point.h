// A visible point: a non-specular hit of a camera path, at which photons are gathered.
#pragma once

#include "common/engines/path/interaction.h"

namespace rb {

struct alignas(16) VisiblePoint {
    Interaction surface;  // neither a mirror nor glass
    vec3 from;            // the direction back along the path's last ray
    int rays;             // the length of the path from the camera to here
    Rgb throughput;       // the fraction of this point's radiance that reaches the pixel
    float odds;           // the running sum of pdf ratios, for bidirectional MIS weights

    // If this is false, the path has ended, and the other members have no meaning.
    __host__ __device__ bool is_found() const { return surface.is_hit; }
};

__host__ __device__ inline VisiblePoint no_point() {
    return {no_interaction(Rgb(0)), vec3(0), 0, Rgb(0), 0};
}

}  // namespace rb
