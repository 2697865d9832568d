// Ctrl-C as a request to stop at the next good moment.
#pragma once

#include <csignal>

namespace rb {

// While this lives, the first Ctrl-C only makes was_interrupted() true. A second ends the program.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

private:
    struct sigaction outer_{};
};

bool was_interrupted();

}  // namespace rb
