// CUDA's atomic functions. Blocks run on several host threads, so these are real atomics.
#pragma once

#include <concepts>
#include <type_traits>

#include "common/device/emulated/qualifiers.h"

namespace rb::emulated {

// Only the types that a GPU accepts: there is no atomicMin for float.
template <class T>
concept AtomicCounter = std::same_as<T, unsigned>;

template <class T>
concept AtomicWord = AtomicCounter<T> || std::same_as<T, int>;

template <class T>
concept AtomicBits = AtomicWord<T> || std::same_as<T, unsigned long long>;

template <class T>
concept AtomicSwappable = AtomicBits<T> || std::same_as<T, unsigned short>;

template <class T>
concept AtomicInteger = AtomicBits<T> || std::same_as<T, long long>;

template <class T>
concept AtomicValue = AtomicBits<T> || std::same_as<T, float>;

template <class T>
concept AtomicSum = AtomicValue<T> || std::same_as<T, double>;

// Replaces *address by update(*address) in one step, and returns the old value.
template <class T, class Update>
__device__ T atomic_update(T* address, Update update) {
    T old;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    T next = update(old);
    while (!__atomic_compare_exchange(address, &old, &next, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED)) {
        next = update(old);
    }
    return old;
}

}  // namespace rb::emulated

// On a GPU, atomicAdd_block is atomic only within a block, and atomicAdd_system is also atomic for
// the host and for other GPUs. Here they are the same as atomicAdd.
#define RENDERBOOK_ATOMIC(name, Kind, next)     \
    RENDERBOOK_UPDATE(name, Kind, next)         \
    RENDERBOOK_UPDATE(name##_block, Kind, next) \
    RENDERBOOK_UPDATE(name##_system, Kind, next)

#define RENDERBOOK_UPDATE(name, Kind, next)                                    \
    template <rb::emulated::Kind T>                                            \
    __device__ T name(T* address, std::type_identity_t<T> value) {             \
        return rb::emulated::atomic_update(                                    \
            address, [value]([[maybe_unused]] T old) -> T { return (next); }); \
    }

RENDERBOOK_ATOMIC(atomicAdd, AtomicSum, old + value)
RENDERBOOK_ATOMIC(atomicExch, AtomicValue, value)
RENDERBOOK_ATOMIC(atomicSub, AtomicWord, old - value)
RENDERBOOK_ATOMIC(atomicMin, AtomicInteger, value < old ? value : old)
RENDERBOOK_ATOMIC(atomicMax, AtomicInteger, value > old ? value : old)
RENDERBOOK_ATOMIC(atomicAnd, AtomicInteger, (old & value))
RENDERBOOK_ATOMIC(atomicOr, AtomicInteger, old | value)
RENDERBOOK_ATOMIC(atomicXor, AtomicInteger, old ^ value)
RENDERBOOK_ATOMIC(atomicInc, AtomicCounter, old >= value ? 0 : old + 1)
RENDERBOOK_ATOMIC(atomicDec, AtomicCounter, old == 0 || old > value ? value : old - 1)

#define RENDERBOOK_COMPARE_AND_SWAP(name, Kind)                                                   \
    template <rb::emulated::Kind T>                                                               \
    __device__ T name(T* address, std::type_identity_t<T> expected,                               \
                      std::type_identity_t<T> value) {                                            \
        return rb::emulated::atomic_update(address,                                               \
                                           [=](T old) { return old == expected ? value : old; }); \
    }

RENDERBOOK_COMPARE_AND_SWAP(atomicCAS, AtomicSwappable)
RENDERBOOK_COMPARE_AND_SWAP(atomicCAS_block, AtomicBits)
RENDERBOOK_COMPARE_AND_SWAP(atomicCAS_system, AtomicBits)

#undef RENDERBOOK_ATOMIC
#undef RENDERBOOK_UPDATE
#undef RENDERBOOK_COMPARE_AND_SWAP

__device__ inline void __threadfence() {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

__device__ inline void __threadfence_block() {
    __threadfence();
}

__device__ inline void __threadfence_system() {
    __threadfence();
}
