// Notices a child process that sleeps too long or uses too much memory. The child cannot switch
// this off.
#pragma once

#include <chrono>

#include <sys/types.h>

namespace rb {

// Time that a child spends waiting for a free core does not count as sleep, so a busy machine does
// it no harm.
struct Allowance {
    double seconds_asleep;
    double seconds_in_all;
    double resident_bytes;
};

enum class Overrun { none, sleep, time_in_all, memory };

class Watchdog {
public:
    static constexpr std::chrono::milliseconds poll_interval{5};

    Watchdog(pid_t child, const Allowance& allowance) : child_(child), allowance_(allowance) {}

    // Call this after each `poll_interval` of waiting for the child.
    Overrun look();

private:
    pid_t child_;
    Allowance allowance_;
    double seconds_asleep_ = 0;
    double seconds_in_all_ = 0;
};

}  // namespace rb
