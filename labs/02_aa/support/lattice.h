// A low-discrepancy point set: any number of points that cover the unit square evenly, and do not
// line up with edges in the image.
#pragma once

#include "common/math/random.h"
#include "common/math/vector.h"

namespace rb::aa {

// A golden-ratio lattice: x advances in equal steps, and y in steps of the golden ratio. All points
// are then shifted by the same random offset, modulo 1 (a Cranley-Patterson rotation). That makes
// the mean of a function over them an unbiased estimate.
class Lattice {
public:
    __host__ __device__ Lattice(int count, const RandomKey& key)
        : count_(static_cast<float>(count)), shift_(random_float(key, 0), random_float(key, 1)) {}

    // Point i, in the square from (0, 0) to (1, 1).
    __host__ __device__ vec2 operator[](std::uint32_t i) const {
        constexpr std::uint32_t golden_step = 0x9E3779B9;  // in units of 2^-32
        return fract(
            vec2(static_cast<float>(i) / count_, static_cast<float>(i * golden_step) * 0x1p-32F) +
            shift_);
    }

private:
    float count_;
    vec2 shift_;
};

}  // namespace rb::aa
