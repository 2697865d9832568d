// The atomic functions, each as its instruction. The emulated device's are loops of compare-and-swap.
#pragma once

#include <cuda_runtime.h>

#include "common/device/simulator/headers/preferred.h"

// `kind` is the letter of T's registers, and `operands` are what follows the address.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define RENDERBOOK_UPDATE(name, T, kind, operation, operand) \
    RENDERBOOK_PREFERRED T name(T* address, T value) {       \
        T old;                                               \
        asm volatile("atom." operation " %0, [%1], %2;"      \
                     : "=" kind(old)                         \
                     : "l"(address), kind(operand)           \
                     : "memory");                            \
        return old;                                          \
    }

#define RENDERBOOK_COMPARE_AND_SWAP(T, kind, type)                      \
    RENDERBOOK_PREFERRED T atomicCAS(T* address, T expected, T value) { \
        T old;                                                          \
        asm volatile("atom.cas." type " %0, [%1], %2, %3;"              \
                     : "=" kind(old)                                    \
                     : "l"(address), kind(expected), kind(value)        \
                     : "memory");                                       \
        return old;                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define RENDERBOOK_ATOMIC(name, T, kind, operation)            \
    RENDERBOOK_UPDATE(name, T, kind, operation, value)         \
    RENDERBOOK_UPDATE(name##_block, T, kind, operation, value) \
    RENDERBOOK_UPDATE(name##_system, T, kind, operation, value)

#define RENDERBOOK_INTEGER_ATOMICS(T, kind, type)                 \
    RENDERBOOK_ATOMIC(atomicAdd, T, kind, "add." type)            \
    RENDERBOOK_ATOMIC(atomicMin, T, kind, "min." type)            \
    RENDERBOOK_ATOMIC(atomicMax, T, kind, "max." type)            \
    RENDERBOOK_ATOMIC(atomicAnd, T, kind, "and." type)            \
    RENDERBOOK_ATOMIC(atomicOr, T, kind, "or." type)              \
    RENDERBOOK_ATOMIC(atomicXor, T, kind, "xor." type)            \
    RENDERBOOK_ATOMIC(atomicExch, T, kind, "exch." type)          \
    RENDERBOOK_UPDATE(atomicSub, T, kind, "add." type, 0 - value) \
    RENDERBOOK_COMPARE_AND_SWAP(T, kind, type)

RENDERBOOK_INTEGER_ATOMICS(int, "r", "s32")
RENDERBOOK_INTEGER_ATOMICS(unsigned, "r", "u32")
RENDERBOOK_INTEGER_ATOMICS(long long, "l", "s64")
RENDERBOOK_INTEGER_ATOMICS(unsigned long long, "l", "u64")
RENDERBOOK_ATOMIC(atomicInc, unsigned, "r", "inc.u32")
RENDERBOOK_ATOMIC(atomicDec, unsigned, "r", "dec.u32")
RENDERBOOK_ATOMIC(atomicAdd, float, "f", "add.f32")
RENDERBOOK_ATOMIC(atomicAdd, double, "d", "add.f64")
RENDERBOOK_ATOMIC(atomicExch, float, "f", "exch.b32")

#undef RENDERBOOK_INTEGER_ATOMICS
#undef RENDERBOOK_ATOMIC
#undef RENDERBOOK_COMPARE_AND_SWAP
#undef RENDERBOOK_UPDATE

RENDERBOOK_PREFERRED void __threadfence() {
    asm volatile("membar.gl;" ::: "memory");
}
RENDERBOOK_PREFERRED void __threadfence_block() {
    asm volatile("membar.cta;" ::: "memory");
}
RENDERBOOK_PREFERRED void __threadfence_system() {
    asm volatile("membar.sys;" ::: "memory");
}
