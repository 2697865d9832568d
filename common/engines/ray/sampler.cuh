// The definitions of Sampler's functions, which only a file with kernels can compile.
#pragma once

#include "common/engines/ray/detailed_light.h"
#include "common/engines/ray/sampler.h"
#include "common/engines/ray/shade.cuh"

namespace rb {

__device__ inline Sample Sampler::sample_at(int x, int y, vec2 offset) const {
    const Ray ray = viewport.ray_at(x, y, offset);
    const Hit hit = trace_closest(scene.bvh, ray);
    if (scene.is_detailed()) return detailed_sample(scene, ray, hit);
    const Surface surface = surface_at(scene, ray, hit);
    return {shade(scene, surface), hit.distance, surface.normal};
}

__device__ inline Rgb Sampler::color_at(int x, int y, vec2 offset) const {
    return sample_at(x, y, offset).color;
}

}  // namespace rb
