// Catching the warnings of code that runs in the test's own process.
#pragma once

#include <functional>
#include <iostream>
#include <sstream>

namespace rb {

// What `action` warns of, or nothing.
inline std::string warnings_of(const std::function<void()>& action) {
    struct Redirection {
        std::ostringstream text;
        std::streambuf* terminal = std::cerr.rdbuf(text.rdbuf());

        ~Redirection() { std::cerr.rdbuf(terminal); }
    };
    const Redirection redirection;
    action();
    return redirection.text.str();
}

}  // namespace rb
