// Replaces Thrust's header of this name, so that a universal_vector lies in managed memory.
#pragma once

#include <thrust/device_vector.h>

THRUST_NAMESPACE_BEGIN

template <class T>
struct managed_allocator : device_malloc_allocator<T> {
    template <class Other>
    struct rebind {
        using other = managed_allocator<Other>;
    };

    device_ptr<T> allocate(std::size_t count) {
        T* elements = nullptr;
        if (cudaMallocManaged(&elements, count * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
        return device_ptr<T>(elements);
    }
};

template <class T>
using universal_vector = device_vector<T, managed_allocator<T>>;

THRUST_NAMESPACE_END
