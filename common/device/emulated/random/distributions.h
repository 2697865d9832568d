// Turns a generator's 32-bit numbers into uniform, normal and log-normal ones. Each function takes
// as many numbers as cuRAND's does, and in the same order.
#pragma once

#include <concepts>
#include <numbers>

#include "common/device/emulated/arithmetic/math_functions.h"
#include "common/device/emulated/random/philox.h"
#include "common/device/emulated/random/xorwow.h"

namespace rb::emulated {

template <class State>
concept Generator =
    std::same_as<State, curandState> || std::same_as<State, curandStatePhilox4_32_10>;

// In (0, 1]: the middle of one of 2^32 intervals, which may round up to 1.
template <Generator State>
__device__ float uniform_float(State* state) {
    return static_cast<float>(curand(state)) * 0x1p-32F + 0x1p-33F;
}

// The same with 2^53 intervals, from two numbers.
template <Generator State>
__device__ double uniform_double(State* state) {
    const unsigned long long low = curand(state);
    const unsigned long long high = curand(state);
    return static_cast<double>(low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

// The Box-Muller transform makes two normal numbers at a time. A function that returns only one
// keeps the other in the state for its next call, and notes there what kind it is.
enum Spare { no_spare, normal_spare, log_normal_spare };

template <class T, class MakePair>
__device__ T one_of_pair(Spare kind, int& kind_kept, T& spare, MakePair make_pair) {
    if (kind_kept == kind) {
        kind_kept = no_spare;
        return spare;
    }
    const auto pair = make_pair();
    kind_kept = kind;
    spare = pair.y;
    return pair.x;
}

}  // namespace rb::emulated

template <rb::emulated::Generator State>
__device__ float curand_uniform(State* state) {
    return rb::emulated::uniform_float(state);
}

__device__ inline double curand_uniform_double(curandState* state) {
    return rb::emulated::uniform_double(state);
}

// For this generator, cuRAND gives a single double only 32 random bits.
__device__ inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
    return (curand(state) + 1.0) * 0x1p-32;
}

template <rb::emulated::Generator State>
__device__ float2 curand_normal2(State* state) {
    constexpr float angle_step = 2 * std::numbers::pi_v<float> * 0x1p-32F;
    const float radius = sqrtf(-2 * logf(curand_uniform(state)));
    const float angle = fmaf(static_cast<float>(curand(state)), angle_step, angle_step / 2);
    return {radius * sinf(angle), radius * cosf(angle)};
}

template <rb::emulated::Generator State>
__device__ double2 curand_normal2_double(State* state) {
    const double radius = sqrt(-2 * log(rb::emulated::uniform_double(state)));
    const double half_turns = 2 * rb::emulated::uniform_double(state);
    return {radius * sinpi(half_turns), radius * cospi(half_turns)};
}

template <rb::emulated::Generator State>
__device__ float2 curand_log_normal2(State* state, float mean, float deviation) {
    const float2 normal = curand_normal2(state);
    return {expf(fmaf(deviation, normal.x, mean)), expf(fmaf(deviation, normal.y, mean))};
}

template <rb::emulated::Generator State>
__device__ double2 curand_log_normal2_double(State* state, double mean, double deviation) {
    const double2 normal = curand_normal2_double(state);
    return {exp(fma(deviation, normal.x, mean)), exp(fma(deviation, normal.y, mean))};
}

template <rb::emulated::Generator State>
__device__ float curand_normal(State* state) {
    return one_of_pair(rb::emulated::normal_spare, state->boxmuller_flag, state->boxmuller_extra,
                       [=] { return curand_normal2(state); });
}

template <rb::emulated::Generator State>
__device__ double curand_normal_double(State* state) {
    return one_of_pair(rb::emulated::normal_spare, state->boxmuller_flag_double,
                       state->boxmuller_extra_double, [=] { return curand_normal2_double(state); });
}

template <rb::emulated::Generator State>
__device__ float curand_log_normal(State* state, float mean, float deviation) {
    return one_of_pair(rb::emulated::log_normal_spare, state->boxmuller_flag,
                       state->boxmuller_extra,
                       [=] { return curand_log_normal2(state, mean, deviation); });
}

template <rb::emulated::Generator State>
__device__ double curand_log_normal_double(State* state, double mean, double deviation) {
    return one_of_pair(rb::emulated::log_normal_spare, state->boxmuller_flag_double,
                       state->boxmuller_extra_double,
                       [=] { return curand_log_normal2_double(state, mean, deviation); });
}

// Only Philox has the rest. A list in braces is evaluated from left to right.
__device__ inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
            curand_uniform(state)};
}

__device__ inline double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
    return {rb::emulated::uniform_double(state), rb::emulated::uniform_double(state)};
}

__device__ inline double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
    const double2 first = curand_uniform2_double(state);
    const double2 second = curand_uniform2_double(state);
    return {first.x, first.y, second.x, second.y};
}

__device__ inline float4 curand_normal4(curandStatePhilox4_32_10* state) {
    const float2 first = curand_normal2(state);
    const float2 second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}

__device__ inline double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
    const double2 first = curand_normal2_double(state);
    const double2 second = curand_normal2_double(state);
    return {first.x, first.y, second.x, second.y};
}

__device__ inline float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean,
                                            float deviation) {
    const float2 first = curand_log_normal2(state, mean, deviation);
    const float2 second = curand_log_normal2(state, mean, deviation);
    return {first.x, first.y, second.x, second.y};
}

__device__ inline double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean,
                                                    double deviation) {
    const double2 first = curand_log_normal2_double(state, mean, deviation);
    const double2 second = curand_log_normal2_double(state, mean, deviation);
    return {first.x, first.y, second.x, second.y};
}
