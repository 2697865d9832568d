// Counters for the work that one pixel's paths have taken.
#pragma once

#include "common/math/ray.h"

namespace rb {

// The counters are floats, so that they cannot overflow.
struct Tally {
    float segments;  // rays along the paths, not counting shadow rays
    float shadow_rays;
    float nodes_visited;
    float primitives_tested;
    float material_runs;  // segments whose material differs from that of the previous lane

    // A hit that is not new came from a cache, so it took no traversal work.
    __host__ __device__ void add_segment(const Hit& hit, bool is_new, bool starts_run) {
        ++segments;
        if (is_new) add_work(hit);
        if (starts_run) ++material_runs;
    }

    __host__ __device__ void add_shadow_ray(const Hit& hit) {
        ++shadow_rays;
        add_work(hit);
    }

    __host__ __device__ void add_work(const Hit& hit) {
        nodes_visited += static_cast<float>(hit.nodes_visited);
        primitives_tested += static_cast<float>(hit.primitives_tested);
    }
};

}  // namespace rb
