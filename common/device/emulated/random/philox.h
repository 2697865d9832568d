// Philox4x32-10, a counter-based generator: it encrypts a 128-bit counter, with the seed as the key,
// and each result is four numbers (Salmon et al., "Parallel Random Numbers: As Easy as 1, 2, 3", 2011).
#pragma once

#include "common/device/emulated/arithmetic/integer_intrinsics.h"
#include "common/device/emulated/vector_types.h"

struct curandStatePhilox4_32_10 {
    rb::emulated::Uint128 counter;  // the high half is the subsequence
    unsigned output[4];             // the encrypted counter
    uint2 key;
    unsigned used;       // how many numbers of `output` have been returned
    int boxmuller_flag;  // this and the rest belong to distributions.h
    int boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace rb::emulated {

__device__ inline uint4 philox(Uint128 counter, uint2 key) {
    auto block = __builtin_bit_cast(uint4, counter);
    for (int round = 0; round < 10; ++round) {
        constexpr unsigned a = 0xD2511F53;
        constexpr unsigned b = 0xCD9E8D57;
        block = {__umulhi(b, block.z) ^ block.y ^ key.x, b * block.z,
                 __umulhi(a, block.x) ^ block.w ^ key.y, a * block.x};
        key = {key.x + 0x9E3779B9, key.y + 0xBB67AE85};
    }
    return block;
}

__device__ inline void advance_counter(curandStatePhilox4_32_10& state, Uint128 distance) {
    state.counter += distance;
    const uint4 block = philox(state.counter, state.key);
    state.output[0] = block.x;
    state.output[1] = block.y;
    state.output[2] = block.z;
    state.output[3] = block.w;
}

}  // namespace rb::emulated

__device__ inline unsigned curand(curandStatePhilox4_32_10* state) {
    const unsigned number = state->output[state->used];
    state->used = (state->used + 1) % 4;
    if (state->used == 0) rb::emulated::advance_counter(*state, 1);
    return number;
}

__device__ inline uint4 curand4(curandStatePhilox4_32_10* state) {
    return {curand(state), curand(state), curand(state), curand(state)};  // braces keep the order
}

__device__ inline void skipahead(unsigned long long numbers, curandStatePhilox4_32_10* state) {
    const auto position = rb::emulated::Uint128{numbers} + state->used;
    state->used = position % 4;
    rb::emulated::advance_counter(*state, position / 4);
}

__device__ inline void skipahead_sequence(unsigned long long subsequences,
                                          curandStatePhilox4_32_10* state) {
    rb::emulated::advance_counter(*state, rb::emulated::Uint128{subsequences} << 64);
}

__device__ inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandStatePhilox4_32_10* state) {
    *state = {};
    state->key = make_uint2(seed, seed >> 32);
    state->counter = rb::emulated::Uint128{subsequence} << 64;
    skipahead(offset, state);
}
