// Replaces Thrust's header of this name. On its host back end Thrust would take a
// device_vector's memory from the host's heap, and the checker would call it a host pointer.
#pragma once

#include <new>

#include <thrust/device_malloc_allocator.h>

#include "common/device/emulated/runtime.h"

THRUST_NAMESPACE_BEGIN

template <class T>
struct device_allocator : device_malloc_allocator<T> {
    template <class Other>
    struct rebind {
        using other = device_allocator<Other>;
    };

    device_allocator() = default;
    template <class Other>
    device_allocator(const device_allocator<Other>& /*other*/) {}

    device_ptr<T> allocate(std::size_t count) {
        T* elements = nullptr;
        if (cudaMalloc(&elements, count * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
        return device_ptr<T>(elements);
    }

    void deallocate(device_ptr<T> elements, std::size_t /*count*/) { cudaFree(elements.get()); }
};

THRUST_NAMESPACE_END
