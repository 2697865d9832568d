// The four rounding modes of IEEE 754. A GPU takes the mode from the instruction, and CUDA from the
// end of a function's name. A CPU takes it from a register, which rounding.cpp sets.
#pragma once

#include "common/device/emulated/arithmetic/standard_math.h"
#include "common/device/emulated/qualifiers.h"

// Defines four functions, by adding _rn, _rz, _ru and _rd to the name at the end of `head`. They
// return the expression in the last argument, which may use `mode`.
#define RENDERBOOK_IN_EVERY_MODE(head, parameters, ...)            \
    RENDERBOOK_IN_MODE(nearest, head##_rn parameters, __VA_ARGS__) \
    RENDERBOOK_IN_MODE(to_zero, head##_rz parameters, __VA_ARGS__) \
    RENDERBOOK_IN_MODE(up, head##_ru parameters, __VA_ARGS__)      \
    RENDERBOOK_IN_MODE(down, head##_rd parameters, __VA_ARGS__)

#define RENDERBOOK_IN_MODE(rounding, signature, ...)  \
    inline signature {                                \
        using namespace rb::emulated;                 \
        constexpr Rounding mode = Rounding::rounding; \
        return __VA_ARGS__;                           \
    }

namespace rb::emulated {

enum class Rounding { nearest, to_zero, up, down };

enum class Operation { add, multiply, divide, square_root, multiply_add };

// Calculates in the mode that the CPU is in.
template <class T>
__device__ T calculate(Operation operation, T x, T y, T z) {
    switch (operation) {
        case Operation::add:
            return x + y;
        case Operation::multiply:
            return x * y;
        case Operation::divide:
            return x / y;
        case Operation::square_root:
            return sqrt(x);
        default:
            return fma(x, y, z);
    }
}

// These two change the CPU's mode, and change it back.
template <class T>
__device__ T calculate_in_mode(Rounding mode, Operation operation, T x, T y, T z);

template <class To, class From>
__device__ To convert_in_mode(Rounding mode, From x);

// The CPU normally rounds to nearest, so that case costs nothing extra.
template <class T>
__device__ T rounded(Rounding mode, Operation operation, T x, T y = 0, T z = 0) {
    if (mode == Rounding::nearest) return calculate(operation, x, y, z);
    return calculate_in_mode(mode, operation, x, y, z);
}

template <class To, class From>
__device__ To to_floating(Rounding mode, From x) {
    return mode == Rounding::nearest ? static_cast<To>(x) : convert_in_mode<To>(mode, x);
}

template <class T>
__host__ __device__ T to_whole_number(Rounding mode, T x) {
    switch (mode) {
        case Rounding::to_zero:
            return trunc(x);
        case Rounding::up:
            return ceil(x);
        case Rounding::down:
            return floor(x);
        default:
            return rint(x);
    }
}

}  // namespace rb::emulated
