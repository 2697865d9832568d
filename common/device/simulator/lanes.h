// A warp is 32 threads, its lanes, which run one instruction at a time together. So a register holds
// 32 values, and a mask says which lanes take part.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace rb::simulator {

constexpr int warp_size = 32;

using Mask = std::uint32_t;
constexpr Mask all_lanes = ~Mask{0};

// A value narrower than 64 bits is in the low bits, and whoever reads it ignores the others.
using Register = std::array<std::uint64_t, warp_size>;

// Calls visit(lane) for each lane in the mask.
template <class Visit>
[[gnu::always_inline]] inline void for_each_lane(Mask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(std::countr_zero(lanes));
    }
}

// The lanes whose predicate is true.
inline Mask lanes_where(const Register& predicate) {
    Mask lanes = 0;
    for (int lane = 0; lane < warp_size; ++lane) {
        lanes |= static_cast<Mask>(predicate[lane] & 1) << lane;
    }
    return lanes;
}

template <class T>
T from_bits(std::uint64_t bits) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<double>(bits);
    } else {
        return static_cast<T>(bits);
    }
}

template <class T>
std::uint64_t to_bits(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<std::uint32_t>(value);
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<std::uint64_t>(value);
    } else {
        return static_cast<std::uint64_t>(value);
    }
}

template <class Test>
Mask lanes_with(Mask lanes, Test test) {
    Mask passed = 0;
    for_each_lane(lanes, [&](int lane) { passed |= Mask{test(lane)} << lane; });
    return passed;
}

}  // namespace rb::simulator
