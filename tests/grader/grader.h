// What a task's tests can ask of the grader that runs them.
//
// A test case is tagged with the tasks that it tests, as in "[1.3][1.5]". One that checks the
// technique is also tagged "[essential]". It fails through fail() or fail_on(), in the learner's
// terms. Put the simplest cases first: of failures with the same first line, only one is shown.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "common/math/vector.h"
#include "common/system/text.h"
#include "tests/grader/remote.h"
#include "tests/grader/remote_device.h"
#include "tests/grader/task_process.h"
#include "tests/support/catch.h"

namespace rb::grader {

// Such as "1.3".
const std::string& task_id();

const std::string& first_function();

// A build for a GPU runs each task on both devices.
bool task_is_emulated();

// Whether the task's compiled code has a function or instruction with this in its name.
bool task_mentions(const std::string& part);

// Whether it has a function from Thrust's headers with this in its name.
bool task_uses_thrust(const std::string& algorithm);

// Clears what a failed call of the task has left behind.
void forget_errors();

template <class Signature>
struct RemoteFunction;

template <class... Parameters>
struct RemoteFunction<void(Parameters...)> {
    std::string name;

    void operator()(Parameters... arguments) const {
        const std::vector<std::string> packed{Remote<Parameters>::pack(arguments)...};
        const auto answer = [&](int function, int value) {
            (Remote<Parameters>::answer(arguments, function, value), ...);
        };
        const auto returned = task_process()
                                  .ask(Message::of(Request::call, name, packed), answer)
                                  .template take<std::vector<std::string>>();
        if (!std::ranges::equal(returned, packed, {}, &std::string::size, &std::string::size)) {
            task_process().reject();
        }
        auto bytes = returned.begin();
        (Remote<Parameters>::update(arguments, *bytes++), ...);
    }
};

// A function of the task under test. Use it as task<decltype(blend)>("blend")(arguments). A task's
// first function needs no name.
template <class Signature>
RemoteFunction<Signature> task(const std::string& function = first_function()) {
    return {function};
}

// What a local variable holds until it is given a value, if the compiler supports that.
constexpr float unset_float = std::bit_cast<float>(0xFEFEFEFEU);

// A NaN is near nothing. Infinity is near only itself, although a relative tolerance is infinite there.
inline bool is_near(float actual, float expected, float tolerance) {
    return actual == expected ||
           (std::isfinite(expected) && std::abs(actual - expected) <= tolerance);
}

inline bool is_near(vec3 actual, vec3 expected, float tolerance) {
    return is_near(actual.x, expected.x, tolerance) && is_near(actual.y, expected.y, tolerance) &&
           is_near(actual.z, expected.z, tolerance);
}

// Adding 0 turns -0 into 0.
inline std::string text_of(vec2 v) {
    return fmt::format("({:g}, {:g})", v.x + 0.0F, v.y + 0.0F);
}

inline std::string text_of(vec3 v) {
    return fmt::format("({:g}, {:g}, {:g})", v.x + 0.0F, v.y + 0.0F, v.z + 0.0F);
}

[[noreturn]] inline void fail(const std::string& message) {
    throw std::runtime_error(message);
}

template <class... Values>
    requires(sizeof...(Values) > 0)
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
    fail(fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace rb::grader
