// CUDA's atomic functions. Blocks run on several host threads, so these are real atomics.
#pragma once

#include <concepts>
#include <type_traits>

namespace rb::emulated {

// Only the types that a GPU accepts: there is no atomicMin for float.
template <class T>
concept AtomicInteger =
    std::same_as<T, int> || std::same_as<T, unsigned> || std::same_as<T, unsigned long long>;

template <class T>
concept AtomicNumber = AtomicInteger<T> || std::floating_point<T>;

// Replaces *address by update(*address) in one step, and returns the old value.
template <class T, class Update>
T atomic_update(T* address, Update update) {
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

#define RENDERBOOK_ATOMIC(name, Kind, next)                                    \
    template <rb::emulated::Kind T>                                            \
    T name(T* address, std::type_identity_t<T> value) {                        \
        return rb::emulated::atomic_update(                                    \
            address, [value]([[maybe_unused]] T old) -> T { return (next); }); \
    }

RENDERBOOK_ATOMIC(atomicAdd, AtomicNumber, old + value)
RENDERBOOK_ATOMIC(atomicExch, AtomicNumber, value)
RENDERBOOK_ATOMIC(atomicSub, AtomicInteger, old - value)
RENDERBOOK_ATOMIC(atomicMin, AtomicInteger, value < old ? value : old)
RENDERBOOK_ATOMIC(atomicMax, AtomicInteger, value > old ? value : old)
RENDERBOOK_ATOMIC(atomicAnd, AtomicInteger, (old & value))
RENDERBOOK_ATOMIC(atomicOr, AtomicInteger, old | value)
RENDERBOOK_ATOMIC(atomicXor, AtomicInteger, old ^ value)
RENDERBOOK_ATOMIC(atomicInc, AtomicInteger, old >= value ? 0 : old + 1)
RENDERBOOK_ATOMIC(atomicDec, AtomicInteger, old == 0 || old > value ? value : old - 1)

#undef RENDERBOOK_ATOMIC

template <rb::emulated::AtomicInteger T>
T atomicCAS(T* address, std::type_identity_t<T> expected, std::type_identity_t<T> value) {
    return rb::emulated::atomic_update(address,
                                       [=](T old) { return old == expected ? value : old; });
}

inline void __threadfence() {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

inline void __threadfence_block() {
    __threadfence();
}
