// Replaces Thrust's header of this name. On its host back end Thrust would take device memory
// from the host's heap, and the checker would call it a host pointer.
#pragma once

#include <new>

#include <thrust/device_ptr.h>

#include "common/device/emulated/runtime/memory.h"

THRUST_NAMESPACE_BEGIN

template <class T>
device_ptr<T> device_malloc(std::size_t count) {
    T* elements = nullptr;
    if (cudaMalloc(&elements, count * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
    return device_ptr<T>(elements);
}

inline device_ptr<void> device_malloc(std::size_t bytes) {
    return device_ptr<void>(device_malloc<char>(bytes).get());
}

THRUST_NAMESPACE_END
