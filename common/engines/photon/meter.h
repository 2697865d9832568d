// Measures the cost of a photon's path, or of a pixel.
#pragma once

#include <cuda_runtime.h>

namespace rb {

// The counters are floats, so that they cannot overflow.
struct alignas(16) Cost {
    float rays;
    float ray_tests;     // intersection tests, of boxes and of primitives
    float photon_tests;  // photons that a search has looked at
    float cycles;        // clock cycles on a real GPU; 0 elsewhere

    __host__ __device__ void add(const Cost& other) {
        rays += other.rays;
        ray_tests += other.ray_tests;
        photon_tests += other.photon_tests;
        cycles += other.cycles;
    }
};

// Counts in registers, and adds the counts to `total` in its destructor.
//
// It reads the clock at each count. The destructor would be too late: a thread that is done waits
// for the rest of its warp, so all 32 would show the time of the slowest.
class Meter {
public:
    __host__ __device__ explicit Meter(Cost& total) : total_(total) {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    __host__ __device__ ~Meter() { total_.add(cost_); }

    __host__ __device__ void count_rays(float count, float tests) {
        cost_.rays += count;
        cost_.ray_tests += tests;
        cost_.cycles = static_cast<float>(now() - start_);
    }

    __host__ __device__ void count_photons(int count) {
        cost_.photon_tests += static_cast<float>(count);
        cost_.cycles = static_cast<float>(now() - start_);
    }

private:
    __host__ __device__ static long long now() {
#ifdef __CUDA_ARCH__
        return clock64();
#else
        return 0;
#endif
    }

    Cost& total_;
    Cost cost_{};
    long long start_ = now();
};

}  // namespace rb
