// How much of the light that meets GGX microfacets leaves them after a single bounce. These integrals
// have no closed form. The polynomials are least-squares fits to them, good to about 0.005.
#pragma once

#include "common/math/vector.h"

namespace rb {

class GgxAlbedo {
public:
    __host__ __device__ explicit GgxAlbedo(float alpha) : alpha_(alpha) {}

    // Of the light that arrives at this cosine, the fraction that meets a second microfacet.
    __host__ __device__ float lost(float cosine) const {
        const mat4 fit(-0.0578F, 1.9882F, -2.8685F, 0.9544F,    //
                       1.5858F, -5.4066F, 4.5499F, -0.5068F,    //
                       8.3972F, -1.7525F, -18.4062F, 12.2018F,  //
                       8.1472F, -45.9975F, 68.6678F, -31.1327F);
        const float x = grazing(cosine);
        return glm::max(x * x * dot(powers_of(x), fit * powers_of(alpha_)), 0.0F);
    }

    // The fraction that one bounce reflects, if the Fresnel term is Schlick's with this R0.
    __host__ __device__ float reflected(float cosine, float r0) const {
        const mat4 fit(-0.1270F, 2.3554F, -3.2265F, 0.9692F,    //
                       0.3667F, -5.7757F, 16.9477F, -8.9645F,   //
                       0.6136F, 10.4893F, -32.6243F, 16.6314F,  //
                       0.1376F, -6.8838F, 17.6490F, -7.6577F);
        const float y = (1 - cosine) / (1 + 2 * alpha_);
        const float if_black = y * y * y * dot(powers_of(grazing(cosine)), fit * powers_of(y));
        return glm::clamp(glm::mix(if_black, 1 - lost(cosine), r0), 0.0F, 1.0F);
    }

    // The same two, averaged over the hemisphere with the cosine as the weight.
    __host__ __device__ float mean_lost() const {
        const vec4 fit(0.7730F, -10.9210F, 41.1121F, -29.0173F);
        return alpha_ * alpha_ * dot(fit, powers_of(1 / (1 + 2 * sqrtf(alpha_))));
    }

    __host__ __device__ float mean_reflected(float r0) const {
        const vec4 fit(0.0510F, -0.2876F, 0.5036F, -0.2190F);
        return glm::mix(dot(fit, powers_of(1 / (1 + 2 * alpha_))), 1 - mean_lost(), r0);
    }

private:
    __host__ __device__ static vec4 powers_of(float x) { return {1, x, x * x, x * x * x}; }

    // Near 1 where the light arrives flatter than the microfacets are steep.
    __host__ __device__ float grazing(float cosine) const { return alpha_ / (alpha_ + cosine / 2); }

    float alpha_;
};

}  // namespace rb
