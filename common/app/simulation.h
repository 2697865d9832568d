// Without a GPU, `compare` and `experiment` take their times from the simulator.
#pragma once

#include <string>
#include <vector>

#include "common/app/options.h"

namespace rb {

// While this lives, the emulated device's events measure simulated time. A stage with a kernel that
// cannot be simulated takes NaN ms.
class Simulation {
public:
    Simulation(const Lab& lab, const Options& options);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    // On a GPU, a lab's buffers grow during a warm-up. So from now on, only tasks pay for allocations.
    void frames_begin();

    // A sentence for each such kernel.
    std::vector<std::string> gaps() const;

    // That takes the emulated device, Clang, and a checkout.
    static bool is_possible(const Lab& lab);

    static bool is_running();

    // Such as "simulated H200".
    static std::string device();
};

}  // namespace rb
