// How commands fail: the errors that users are told about, and the exit codes.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;  // a comparison, a grade, a task or the device
constexpr int exit_bad_input = 2;
constexpr int exit_interrupted = 130;  // as a shell reports Ctrl-C

// Something the user gave us is wrong. The message is one line, and names the cause.
struct InputError : std::runtime_error {
    explicit InputError(const std::string& message) : std::runtime_error(message) {}

    template <class... Values>
        requires(sizeof...(Values) > 0)
    explicit InputError(fmt::format_string<Values...> format, Values&&... values)
        : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

void warn(const std::string& message);

// For code that runs again and again, as for each picture of a window: a message is shown only once.
void warn_once(const std::string& message);

// Runs a command and returns its exit code. What it throws becomes a message and an exit code.
int report_errors(const std::function<int()>& command);

}  // namespace rb
