// XORWOW, cuRAND's default generator: a 160-bit xorshift register plus a counter (Marsaglia,
// "Xorshift RNGs", 2003).
#pragma once

#include "common/device/emulated/qualifiers.h"

namespace rb::emulated {

struct Xorshift {
    unsigned words[5];
};

__host__ __device__ inline Xorshift next_xorshift(Xorshift now) {
    const unsigned oldest = now.words[0] ^ now.words[0] >> 2;
    const unsigned newest = now.words[4] ^ now.words[4] << 4;
    return {
        {now.words[1], now.words[2], now.words[3], now.words[4], newest ^ oldest ^ oldest << 1}};
}

// The register after count * 2^scale steps, for a scale of up to xorwow_subsequence_scale.
__device__ Xorshift jump(Xorshift start, unsigned long long count, int scale);

constexpr int xorwow_subsequence_scale = 67;  // a subsequence has 2^67 numbers
constexpr unsigned xorwow_increment = 362437;

}  // namespace rb::emulated

struct curandStateXORWOW {
    unsigned d;  // the counter
    rb::emulated::Xorshift v;
    int boxmuller_flag;  // this and the rest belong to distributions.h
    int boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

using curandStateXORWOW_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

__device__ inline unsigned curand(curandState* state) {
    state->v = rb::emulated::next_xorshift(state->v);
    state->d += rb::emulated::xorwow_increment;
    return state->v.words[4] + state->d;
}

__device__ inline void skipahead(unsigned long long numbers, curandState* state) {
    state->v = rb::emulated::jump(state->v, numbers, 0);
    state->d += rb::emulated::xorwow_increment * static_cast<unsigned>(numbers);
}

// The counter has a period of 2^32, so it is the same at the start of every subsequence.
__device__ inline void skipahead_sequence(unsigned long long subsequences, curandState* state) {
    state->v = rb::emulated::jump(state->v, subsequences, rb::emulated::xorwow_subsequence_scale);
}

// Mixes the two halves of the seed into Marsaglia's starting values, with cuRAND's constants.
__device__ inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandState* state) {
    const unsigned low = (static_cast<unsigned>(seed) ^ 0xAAD26B49) * 1099087573U;
    const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xF7DCEFDD) * 2591861531U;
    *state = {};
    state->d = 6615241 + low + high;
    state->v = {
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}
