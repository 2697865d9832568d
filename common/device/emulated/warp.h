// The warp functions: votes, shuffles, matches and reductions.
#pragma once

#include "common/device/emulated/synchronization.h"

namespace rb::emulated {

// Returns the `value` of the lane `source`, eight bytes at a time.
template <class T>
__device__ T shuffle(unsigned mask, T value, int source) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::uint64_t words[(sizeof(T) + 7) / 8]{};  // NOLINT(bugprone-sizeof-expression)
    __builtin_memcpy(words, &value, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    for (std::uint64_t& word : words) {
        const WarpReply reply = meet_warp(mask, word, source);
        word = (reply.present >> source & 1) != 0 ? reply.value_of_source
                                                  : value_of_absent_lane(source);
    }
    __builtin_memcpy(static_cast<void*>(&value), words,
                     sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    return value;
}

// Shuffles work within segments of `width` lanes. These are the first and last of the caller's.
struct WarpSegment {
    __device__ explicit WarpSegment(int width) : fixed_bits((warpSize - width) & 31) {}

    int fixed_bits;
    int first = lane() & fixed_bits;
    int last = first | (31 & ~fixed_bits);
};

// Calls visit(lane, value) for each lane that takes part.
template <class T, class Visit>
__device__ void visit_lanes(unsigned mask, T value, Visit visit) {
    const unsigned present = meet_warp(mask, 0).present;
    for (unsigned rest = present; rest != 0; rest &= rest - 1) {
        const int source = __builtin_ctz(rest);
        visit(source, shuffle(mask, value, source));
    }
}

template <class T>
concept Number = std::is_arithmetic_v<T>;

}  // namespace rb::emulated

__device__ inline unsigned __activemask(int line = __builtin_LINE()) {
    return rb::emulated::converged_lanes(line);
}

__device__ inline unsigned __ballot_sync(unsigned mask, int vote) {
    return rb::emulated::meet_warp(mask, vote != 0 ? 1 : 0).yes;
}

__device__ inline int __any_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, vote) != 0 ? 1 : 0;
}

__device__ inline int __all_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, vote == 0 ? 1 : 0) == 0 ? 1 : 0;
}

__device__ inline int __uni_sync(unsigned mask, int vote) {
    const rb::emulated::WarpReply reply = rb::emulated::meet_warp(mask, vote != 0 ? 1 : 0);
    return reply.yes == 0 || reply.yes == reply.present ? 1 : 0;
}

// As on a GPU, only the low five bits of a lane or a distance count.
template <rb::emulated::Number T>
__device__ T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
    const rb::emulated::WarpSegment segment(width);
    return rb::emulated::shuffle(mask, value, segment.first | (source & 31 & ~segment.fixed_bits));
}

template <rb::emulated::Number T>
__device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int source = lane - static_cast<int>(delta & 31);
    return rb::emulated::shuffle(mask, value,
                                 source >= rb::emulated::WarpSegment(width).first ? source : lane);
}

template <rb::emulated::Number T>
__device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int source = lane + static_cast<int>(delta & 31);
    return rb::emulated::shuffle(mask, value,
                                 source <= rb::emulated::WarpSegment(width).last ? source : lane);
}

template <rb::emulated::Number T>
__device__ T __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize) {
    const int lane = rb::emulated::lane();
    const int source = lane ^ (lane_mask & 31);
    return rb::emulated::shuffle(mask, value,
                                 source <= rb::emulated::WarpSegment(width).last ? source : lane);
}

// The lanes whose value has the same bits as the caller's.
template <rb::emulated::Number T>
__device__ unsigned __match_any_sync(unsigned mask, T value) {
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T));
    unsigned same = 0;
    rb::emulated::visit_lanes(mask, bits, [&](int source, std::uint64_t other) {
        same |= (other == bits ? 1U : 0U) << source;
    });
    return same;
}

template <rb::emulated::Number T>
__device__ unsigned __match_all_sync(unsigned mask, T value, int* all_match) {
    const unsigned same = __match_any_sync(mask, value);
    *all_match = same == __ballot_sync(mask, 1) ? 1 : 0;
    return *all_match != 0 ? mask : 0;
}

#define RENDERBOOK_WARP_REDUCTION(name, T, combined)                      \
    __device__ inline T name(unsigned mask, T value) {                    \
        T result = value;                                                 \
        rb::emulated::visit_lanes(mask, value, [&](int source, T other) { \
            if (source != rb::emulated::lane()) result = (combined);      \
        });                                                               \
        return result;                                                    \
    }

RENDERBOOK_WARP_REDUCTION(__reduce_add_sync, int, result + other)
RENDERBOOK_WARP_REDUCTION(__reduce_min_sync, int, other < result ? other : result)
RENDERBOOK_WARP_REDUCTION(__reduce_max_sync, int, other > result ? other : result)
RENDERBOOK_WARP_REDUCTION(__reduce_add_sync, unsigned, result + other)
RENDERBOOK_WARP_REDUCTION(__reduce_min_sync, unsigned, other < result ? other : result)
RENDERBOOK_WARP_REDUCTION(__reduce_max_sync, unsigned, other > result ? other : result)
RENDERBOOK_WARP_REDUCTION(__reduce_and_sync, unsigned, (result & other))
RENDERBOOK_WARP_REDUCTION(__reduce_or_sync, unsigned, result | other)
RENDERBOOK_WARP_REDUCTION(__reduce_xor_sync, unsigned, result ^ other)

#undef RENDERBOOK_WARP_REDUCTION
