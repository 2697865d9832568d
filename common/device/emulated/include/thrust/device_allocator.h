// Replaces Thrust's header of this name, so that a device_vector uses device_malloc.h.
#pragma once

#include <thrust/device_malloc_allocator.h>

THRUST_NAMESPACE_BEGIN

template <class T>
using device_allocator = device_malloc_allocator<T>;

THRUST_NAMESPACE_END
