// Catching the warnings of code that runs in the test's own process.
#pragma once

#include <functional>
#include <iostream>
#include <sstream>

namespace rb {

// Collects what is warned of while it lives.
struct Warnings {
    std::ostringstream text;
    std::streambuf* terminal = std::cerr.rdbuf(text.rdbuf());

    ~Warnings() { std::cerr.rdbuf(terminal); }
};

// What `action` warns of, or nothing.
inline std::string warnings_of(const std::function<void()>& action) {
    const Warnings warnings;
    action();
    return warnings.text.str();
}

}  // namespace rb
