// From counters to time. The parts of a GPU work at the same time, so a kernel takes as long as the
// busiest of them does. That part is said to bound the kernel. Then comes its tail: the last blocks run on
// a card that is emptying, for up to as long as the slowest block takes.
#pragma once

#include "common/device/simulator/launch.h"

namespace rb::simulator {

enum class Bound : std::uint8_t {
    launch,  // which comes on top of the others
    blocks,  // starting them
    issue,   // of instructions
    l1,      // with shared and local memory
    l2,
    dram,
    atomics,    // on one place
    latency,    // too few warps to keep the card busy while each waits
    long_warp,  // the slowest, which nothing can hide
};

struct Times {
    std::array<double, static_cast<int>(Bound::long_warp) + 1> us{};
    double tail = 0;  // as a share of the slowest block's time
    bool is_even =
        false;  // all blocks take about as long, so the slowest is bound by latency like the rest

    double& operator[](Bound bound) { return us[static_cast<int>(bound)]; }
    double operator[](Bound bound) const { return us[static_cast<int>(bound)]; }

    Bound largest() const;
    double total_us() const;
};

Times times_of(const Card& card, const LaunchResult& launch);

int warps_in_block(const LaunchResult& launch);

// How many of the launch's blocks a multiprocessor holds at once. Registers are not counted.
int resident_blocks(const Card& card, const LaunchResult& launch);

// The share of the card's places for threads that the launch fills.
double fill_of(const Card& card, const LaunchResult& launch);

// How long these counts keep one part busy, if they are spread over the whole card.
double issue_us(const Card& card, const Counters& counters);
double l1_us(const Card& card, double wavefronts);
double l2_us(const Card& card, const Counters& counters);
double l2_stores_us(const Card& card, double sectors, double lines);  // which is part of that

// The sum of issue, L1 and L2, by which lines of source are compared.
double busy_us(const Card& card, const Counters& counters);

}  // namespace rb::simulator
