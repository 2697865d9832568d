#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace rb::simulator {

// Why a kernel gets no figures. The message completes "It cannot be simulated, because ...".
struct CannotSimulate : std::runtime_error {
    template <class... Values>
    explicit CannotSimulate(fmt::format_string<Values...> format, Values&&... values)
        : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

}  // namespace rb::simulator
