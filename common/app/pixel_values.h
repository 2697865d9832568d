// For Renderer::values_at.
#pragma once

#include <optional>
#include <type_traits>
#include <vector>

namespace rb {

// Returns nothing if the buffer has no such element.
template <class T>
std::optional<T> element_of(const std::vector<T>& buffer, int i) {
    return i >= 0 && i < std::ssize(buffer) ? std::optional(buffer[i]) : std::nullopt;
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
