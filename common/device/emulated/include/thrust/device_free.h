// Replaces Thrust's header of this name, to match device_malloc.h.
#pragma once

#include <thrust/device_ptr.h>

#include "common/device/emulated/runtime/memory.h"

THRUST_NAMESPACE_BEGIN

inline void device_free(device_ptr<void> memory) {
    cudaFree(memory.get());
}

THRUST_NAMESPACE_END
