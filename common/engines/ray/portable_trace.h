// Closest hit and any hit for code that runs on either processor. Each takes the traversal that suits it.
#pragma once

#include "common/device/processor.h"
#include "common/engines/ray/host_trace.h"

#if defined(__CUDACC__) || defined(RENDERBOOK_EMULATED)  // only these compile device code
#include "common/engines/ray/trace.cuh"
#endif

namespace rb::portable {

__host__ __device__ inline Hit trace_closest(const DeviceBvh& bvh, const Ray& ray) {
    return RENDERBOOK_ON_GPU_OR_CPU(rb::trace_closest(bvh, ray), trace_on_host(bvh, ray));
}

__host__ __device__ inline Hit trace_any(const DeviceBvh& bvh, const Ray& ray) {
    return RENDERBOOK_ON_GPU_OR_CPU(rb::trace_any(bvh, ray), trace_on_host(bvh, ray));
}

// The counts of work include those of `passed`.
RENDERBOOK_RARE_PATH Hit trace_next(DeviceBvh bvh, Ray ray, Hit passed) {
    Hit hit = RENDERBOOK_ON_GPU_OR_CPU(rb::trace_next(bvh, ray, passed),
                                       trace_on_host(bvh, ray, &passed));
    hit.nodes_visited += passed.nodes_visited;
    hit.primitives_tested += passed.primitives_tested;
    return hit;
}

}  // namespace rb::portable
