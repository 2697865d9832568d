// CUDA's small vector types. A vector of two or four components is aligned to its size, up to 16
// bytes, so that a GPU can load it with one instruction.
#pragma once

#include "common/device/emulated/qualifiers.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define RENDERBOOK_VECTOR4(Vector, T, alignment)         \
    struct alignas(alignment) Vector {                   \
        T x, y, z, w;                                    \
    };                                                   \
    constexpr Vector make_##Vector(T x, T y, T z, T w) { \
        return {x, y, z, w};                             \
    }

#define RENDERBOOK_VECTORS(name, T)                   \
    struct name##1 {                                  \
        T x;                                          \
    };                                                \
    struct alignas(2 * sizeof(T)) name##2 {           \
        T x, y;                                       \
    };                                                \
    struct name##3 {                                  \
        T x, y, z;                                    \
    };                                                \
    constexpr name##1 make_##name##1(T x) {           \
        return {x};                                   \
    }                                                 \
    constexpr name##2 make_##name##2(T x, T y) {      \
        return {x, y};                                \
    }                                                 \
    constexpr name##3 make_##name##3(T x, T y, T z) { \
        return {x, y, z};                             \
    }                                                 \
    RENDERBOOK_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

// Since CUDA 13, a vector of four 64-bit components can state its alignment in its name.
#define RENDERBOOK_WIDE_VECTORS(name, T)   \
    RENDERBOOK_VECTORS(name, T)            \
    RENDERBOOK_VECTOR4(name##4_16a, T, 16) \
    RENDERBOOK_VECTOR4(name##4_32a, T, 32)
// NOLINTEND(bugprone-macro-parentheses)

RENDERBOOK_VECTORS(char, signed char)
RENDERBOOK_VECTORS(uchar, unsigned char)
RENDERBOOK_VECTORS(short, short)
RENDERBOOK_VECTORS(ushort, unsigned short)
RENDERBOOK_VECTORS(int, int)
RENDERBOOK_VECTORS(uint, unsigned)
RENDERBOOK_VECTORS(float, float)
RENDERBOOK_WIDE_VECTORS(long, long)
RENDERBOOK_WIDE_VECTORS(ulong, unsigned long)
RENDERBOOK_WIDE_VECTORS(longlong, long long)
RENDERBOOK_WIDE_VECTORS(ulonglong, unsigned long long)
RENDERBOOK_WIDE_VECTORS(double, double)

#undef RENDERBOOK_VECTOR4
#undef RENDERBOOK_VECTORS
#undef RENDERBOOK_WIDE_VECTORS

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
        : x(along_x), y(along_y), z(along_z) {}
    constexpr dim3(uint3 vector) : x(vector.x), y(vector.y), z(vector.z) {}

    constexpr operator uint3() const { return {x, y, z}; }
};
