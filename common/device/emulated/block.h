// One block of a kernel. Its threads take turns on the calling host thread. They run one after
// another in a plain loop, on one fiber; only a thread that has to wait keeps that fiber, and the
// loop then continues in a new one. So a kernel without barriers never switches stacks.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <boost/context/fiber.hpp>

#include "common/device/emulated/fault.h"
#include "common/device/emulated/synchronization.h"

namespace rb::emulated {

class Block {
public:
    Block(const LaunchShape& shape, const Kernel& kernel);
    ~Block();

    // Runs the block that blockIdx names, to its end or to the grid's next barrier. Returns what
    // went wrong, if anything did.
    std::optional<Failure> run();
    bool waits_for_grid() const { return waits_for_grid_; }

    // The running thread calls these; see synchronization.h.
    BarrierVotes meet_block(bool vote, int line, const void* code);
    void meet_grid(int line, const void* code);
    WarpReply meet_warp(unsigned mask, std::uint64_t value, int source, bool orders_memory,
                        const void* code);
    unsigned converge(int line);
    void let_others_run();
    [[noreturn]] void abandon_thread(Failure failure);

    // As floats, these are the two infinities.
    std::uint64_t next_garbage() {
        return garbage_count_++ % 2 == 0 ? 0x7F800000'7F800000 : 0xFF800000'FF800000;
    }

private:
    using Fiber = boost::context::fiber;

    struct WaitingThread {
        Fiber fiber;
        uint3 position;
    };

    // It lies on the stack of the lane that waits in it.
    struct WarpCall {
        std::uint64_t value;
        int source;
        WarpReply reply;
    };

    // The lanes of one warp that wait in a call with the same mask.
    struct WarpMeeting {
        unsigned warp;
        unsigned mask;
        const void* code;
        bool is_vote;
        bool orders_memory;
        unsigned present = 0;
        unsigned yes = 0;
        std::array<WarpCall*, warpSize> calls{};
    };

    // A lane that waits in __activemask.
    struct ConvergingLane {
        unsigned thread;
        int line;
        unsigned* mask;
    };

    void run_threads();
    void run_new_threads();
    void switch_to(Fiber& next, Fiber& parked);
    Fiber& next_ready();
    void wait();
    void retire();
    void release_barrier();
    bool is_complete(const WarpMeeting& meeting) const;
    void release_warps();
    void release_converging_lanes();

    const LaunchShape& shape_;
    const Kernel& kernel_;
    unsigned size_;
    unsigned alive_;  // threads that have not returned, started or not
    unsigned started_ = 0;
    unsigned current_ = 0;
    std::array<unsigned, 32> alive_lanes_{};  // a mask for each warp
    std::optional<Failure> fault_;

    Fiber scheduler_;
    Fiber* parking_place_ = nullptr;      // for the fiber that has just paused
    std::vector<WaitingThread> waiting_;  // by thread
    std::deque<unsigned> ready_;
    std::vector<unsigned> at_barrier_;
    int barrier_line_ = 0;
    bool is_grid_barrier_ = false;
    bool waits_for_grid_ = false;
    int open_votes_ = 0;
    BarrierVotes last_votes_{};
    std::vector<WarpMeeting> meetings_;
    std::vector<ConvergingLane> converging_;
    unsigned garbage_count_ = 0;
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Block* running_block;

}  // namespace rb::emulated
