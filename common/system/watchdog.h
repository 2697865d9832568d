// Ends a child process that waits or grows too much. The child cannot switch this off.
#pragma once

#include <sys/types.h>

namespace rb {

// Time that a child spends in the queue for a core is not sleep, so a busy machine does it no harm.
struct Allowance {
    double seconds_asleep;
    double seconds_in_all;
    double resident_bytes;
};

enum class Overrun { none, time, memory };

// Returns when the child has ended, or has been sent its end. If it led a process group, so has all
// of that. The child is left for waitpid.
Overrun watch_over(pid_t child, const Allowance& allowance);

}  // namespace rb
