// CUDA's small vector types.
#pragma once

#include "common/device/emulated/qualifiers.h"

#define RENDERBOOK_VECTOR_TYPES(name, T)                   \
    struct alignas(8) name##2 {                            \
        T x, y;                                            \
    };                                                     \
    struct name##3 {                                       \
        T x, y, z;                                         \
    };                                                     \
    struct alignas(16) name##4 {                           \
        T x, y, z, w;                                      \
    };                                                     \
    constexpr name##2 make_##name##2(T x, T y) {           \
        return {x, y};                                     \
    }                                                      \
    constexpr name##3 make_##name##3(T x, T y, T z) {      \
        return {x, y, z};                                  \
    }                                                      \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { \
        return {x, y, z, w};                               \
    }

RENDERBOOK_VECTOR_TYPES(int, int)
RENDERBOOK_VECTOR_TYPES(uint, unsigned)
RENDERBOOK_VECTOR_TYPES(float, float)

#undef RENDERBOOK_VECTOR_TYPES

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
        : x(along_x), y(along_y), z(along_z) {}
};
