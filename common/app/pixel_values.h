// For Renderer::values_at, which is written once for buffers on the host and on the device.
#pragma once

#include <optional>

#include "common/device/buffer.h"

namespace rb {

// Returns nothing if the buffer has no such element.
template <class T>
std::optional<T> element_of(const std::vector<T>& buffer, int i) {
    return i >= 0 && i < std::ssize(buffer) ? std::optional(buffer[i]) : std::nullopt;
}

template <class T>
std::optional<T> element_of(DeviceBuffer<T>& buffer, int i) {
    return element_of(download(buffer.part(i, 1)), 0);
}

// The components of a number or of a GLM vector.
template <class Value>
std::vector<double> numbers_of(Value value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return {static_cast<double>(value)};
    } else {
        return {&value[0], &value[0] + Value::length()};
    }
}

}  // namespace rb
