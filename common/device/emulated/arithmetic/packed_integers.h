// The operations that treat a 32-bit word as four bytes, or as two 16-bit integers.
#pragma once

#include "common/device/emulated/qualifiers.h"
#include "common/device/emulated/vector_types.h"

// Dot products that are added to `sum`. __dp4a multiplies four bytes by four bytes. __dp2a
// multiplies two 16-bit integers by the low two or the high two of four bytes.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define RENDERBOOK_DOT_PRODUCTS(Word, Bytes, Shorts)                                       \
    __device__ inline Word __dp4a(Bytes a, Bytes b, Word sum) {                            \
        return static_cast<unsigned>(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; \
    }                                                                                      \
    __device__ inline Word __dp2a_lo(Shorts a, Bytes b, Word sum) {                        \
        return static_cast<unsigned>(sum) + a.x * b.x + a.y * b.y;                         \
    }                                                                                      \
    __device__ inline Word __dp2a_hi(Shorts a, Bytes b, Word sum) {                        \
        return static_cast<unsigned>(sum) + a.x * b.z + a.y * b.w;                         \
    }                                                                                      \
    RENDERBOOK_DOT_OF_WORDS(__dp4a, Word, Bytes, Bytes)                                    \
    RENDERBOOK_DOT_OF_WORDS(__dp2a_lo, Word, Shorts, Bytes)                                \
    RENDERBOOK_DOT_OF_WORDS(__dp2a_hi, Word, Shorts, Bytes)

#define RENDERBOOK_DOT_OF_WORDS(name, Word, A, B)                             \
    __device__ inline Word name(Word a, Word b, Word sum) {                   \
        return name(__builtin_bit_cast(A, a), __builtin_bit_cast(B, b), sum); \
    }
// NOLINTEND(bugprone-macro-parentheses)

RENDERBOOK_DOT_PRODUCTS(int, char4, short2)
RENDERBOOK_DOT_PRODUCTS(unsigned, uchar4, ushort2)

#undef RENDERBOOK_DOT_PRODUCTS
#undef RENDERBOOK_DOT_OF_WORDS
