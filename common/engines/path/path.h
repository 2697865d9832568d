// A light path, traced backwards from the camera.
#pragma once

#include "common/math/random.h"
#include "common/math/ray.h"

namespace rb {

// A path's next ray, and its throughput: the fraction of the light found by that ray that reaches
// the camera. The throughput is the product of BSDF * cosine / pdf over the bounces so far.
struct alignas(16) Path {
    vec3 origin;
    unsigned pixel;  // y * width + x
    vec3 direction;  // of length 1
    float reach;     // the ray's maximum distance: infinity, except for a shadow ray
    Rgb throughput;  // 0 once the path has ended
    float density;   // the pdf of `direction` per solid angle; 0 for a camera or specular ray

    __host__ __device__ Ray ray() const { return {origin, direction, reach}; }
    __host__ __device__ bool is_alive() const { return throughput != Rgb(0); }
    __host__ __device__ void end() { throughput = Rgb(0); }
};

// A path that has already ended, for use as a placeholder.
__host__ __device__ inline Path no_path() {
    return {vec3(0), 0, vec3(0, 0, 1), 0, Rgb(0), 0};
}

// A wavefront: one sample of many pixels, all at the same bounce. Camera rays are bounce 0.
struct Wave {
    std::uint64_t seed;
    unsigned sample;
    unsigned bounce;

    __host__ __device__ RandomKey key_for(unsigned pixel) const {
        return {seed, pixel, sample, bounce};
    }
};

// Each random decision uses its own dimensions. Two decisions that shared a random number would be
// correlated.
namespace dimension {
constexpr unsigned jitter = 0;   // 2 numbers
constexpr unsigned lens = 2;     // 2
constexpr unsigned scatter = 4;  // 4
constexpr unsigned light = 8;    // 3
constexpr unsigned roulette = 11;
}  // namespace dimension

}  // namespace rb
