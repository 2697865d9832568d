// The operations on one integer and on its bits.
#pragma once

#include <bit>
#include <cstdint>

#include "common/device/emulated/qualifiers.h"

namespace rb::emulated {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

constexpr std::uint64_t join_words(unsigned low, unsigned high) {
    return std::uint64_t{high} << 32 | low;
}

constexpr unsigned low_24_bits_with_sign(int x) {
    return x << 8 >> 8;
}

}  // namespace rb::emulated

// clang-format off
__device__ inline int __popc(unsigned x)             { return std::popcount(x); }
__device__ inline int __popcll(unsigned long long x) { return std::popcount(x); }
__device__ inline int __clz(int x)                   { return std::countl_zero<unsigned>(x); }
__device__ inline int __clzll(long long x)           { return std::countl_zero<unsigned long long>(x); }
__device__ inline int __ffs(int x)                   { return __builtin_ffs(x); }
__device__ inline int __ffsll(long long x)           { return __builtin_ffsll(x); }

// The high half of a product.
__device__ inline int      __mulhi(int x, int y)               { return std::int64_t{x} * y >> 32; }
__device__ inline unsigned __umulhi(unsigned x, unsigned y)    { return std::uint64_t{x} * y >> 32; }
__device__ inline long long __mul64hi(long long x, long long y) { return rb::emulated::Int128{x} * y >> 64; }
__device__ inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return rb::emulated::Uint128{x} * y >> 64;
}

// The average, rounded down, or up in the names with an r. The sum does not overflow.
__device__ inline int      __hadd(int x, int y)             { return (std::int64_t{x} + y) >> 1; }
__device__ inline int      __rhadd(int x, int y)            { return (std::int64_t{x} + y + 1) >> 1; }
__device__ inline unsigned __uhadd(unsigned x, unsigned y)  { return (std::int64_t{x} + y) >> 1; }
__device__ inline unsigned __urhadd(unsigned x, unsigned y) { return (std::int64_t{x} + y + 1) >> 1; }

// The sum of absolute differences: |x - y| + z.
__device__ inline unsigned __sad(int x, int y, unsigned z)            { return x > y ? z + x - y : z + y - x; }
__device__ inline unsigned __usad(unsigned x, unsigned y, unsigned z) { return x > y ? z + x - y : z + y - x; }
// clang-format on

// These multiply only the low 24 bits of each argument.
__device__ inline int __mul24(int x, int y) {
    return rb::emulated::low_24_bits_with_sign(x) * rb::emulated::low_24_bits_with_sign(y);
}

__device__ inline unsigned __umul24(unsigned x, unsigned y) {
    return (x & 0xFFFFFF) * (y & 0xFFFFFF);
}

__device__ inline unsigned __brev(unsigned x) {
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; ++bit) {
        reversed = reversed << 1 | (x >> bit & 1);
    }
    return reversed;
}

__device__ inline unsigned long long __brevll(unsigned long long x) {
    return rb::emulated::join_words(__brev(x >> 32), __brev(x));
}

// Finds the position of the nth set bit, counting from the bit `base`: upwards if n is positive and
// downwards if it is negative. With n = 0, it looks only at `base`. If there is none, it gives ~0U.
__device__ inline unsigned __fns(unsigned mask, unsigned base, int n) {
    if (n == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
    const int step = n > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if ((mask >> bit & 1) != 0) n -= step;
        if (n == 0) return bit;
    }
    return ~0U;
}

// Each of the four low hexadecimal digits of `selector` picks one of the eight bytes.
__device__ inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned picked = 0;
    for (int byte = 0; byte < 4; ++byte) {
        const unsigned source = selector >> 4 * byte & 7;
        picked |= (rb::emulated::join_words(low, high) >> 8 * source & 0xFF) << 8 * byte;
    }
    return picked;
}

// A funnel shift shifts two words as one, and keeps the word that the bits move into. The names
// with a c clamp the distance to 32, and the others take it modulo 32.
__device__ inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned distance) {
    return rb::emulated::join_words(low, high) << (distance < 32 ? distance : 32) >> 32;
}

__device__ inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned distance) {
    return rb::emulated::join_words(low, high) >> (distance < 32 ? distance : 32);
}

__device__ inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned distance) {
    return __funnelshift_lc(low, high, distance % 32);
}

__device__ inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned distance) {
    return __funnelshift_rc(low, high, distance % 32);
}
