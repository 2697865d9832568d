// How a span reaches Thrust.
#pragma once

#include <thrust/device_ptr.h>

#include "common/device/buffer.h"

namespace rb {

// Thrust knows from a pointer's type where its memory is. It would treat a plain pointer as a host
// pointer.
template <class T>
thrust::device_ptr<T> thrust_begin(DeviceSpan<T> span) {
    return thrust::device_ptr<T>(span.data());
}

template <class T>
thrust::device_ptr<T> thrust_end(DeviceSpan<T> span) {
    return thrust_begin(span) + span.size();
}

}  // namespace rb
