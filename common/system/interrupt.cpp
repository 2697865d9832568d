#include "common/system/interrupt.h"

#include <atomic>

namespace rb {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

InterruptGuard::InterruptGuard() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, &outer_);
}

InterruptGuard::~InterruptGuard() {
    sigaction(SIGINT, &outer_, nullptr);
}

bool was_interrupted() {
    return interrupted;
}

}  // namespace rb
