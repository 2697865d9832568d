// The happens-before relation: which earlier accesses are guaranteed to come before a thread's own.
// It races with any other.
//
// A clock ticks whenever threads synchronise, and each access is stamped with its thread and the
// time. It happens before a later access if between the two there was:
//  - the end of its launch;
//  - a barrier, and both threads are of one block;
//  - a __syncwarp() that both threads took part in. A vote or a shuffle is not enough;
//  - a __threadfence() by its thread, and then an atomic by the other. That is how locks work.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "common/device/emulated/kernel.h"

namespace rb::checker {

using Time = std::uint32_t;

struct Stamp {
    std::uint32_t thread = 0;  // numbered through the whole grid
    Time time = 0;             // 0 is never
};

// A plain `thread` is numbered within the running block.
class Ordering {
public:
    void launch_begins(unsigned block_size);
    void block_begins(unsigned block);
    void barrier_opens();
    void lanes_synchronize(unsigned warp, unsigned lanes);
    void fenced(unsigned thread);
    void used_atomic(unsigned thread) { acquired_[thread] = clock_; }

    Stamp now(unsigned thread) const { return {first_thread_ + thread, clock_}; }
    bool is_of_this_block(Stamp stamp) const { return stamp.time >= block_start_; }
    bool is_since_barrier(Stamp stamp) const { return stamp.time >= last_barrier_; }

    bool happens_before(Stamp earlier, unsigned thread) const {
        if (earlier.time < launch_start_ || earlier.thread == first_thread_ + thread) return true;
        if (is_of_this_block(earlier)) {
            const unsigned other = earlier.thread - first_thread_;
            if (earlier.time < last_barrier_) return true;
            const bool is_same_warp = other / warpSize == thread / warpSize;
            if (is_same_warp && earlier.time < last_synchronized_[thread][other % warpSize]) {
                return true;
            }
        }
        return earlier.time < acquired_[thread] && is_published(earlier);
    }

    // Atomics on one word are in order. So in the pattern where each block fences and then takes a
    // ticket, the block that has taken the last one may reset the counter.
    bool is_earlier_ticket(Stamp atomic, unsigned thread) const {
        return atomic.time <= acquired_[thread] && thread_published_.contains(atomic.thread);
    }

private:
    bool is_published(Stamp stamp) const;

    Time clock_ = 0;
    Time launch_start_ = 0;
    Time block_start_ = 0;
    Time last_barrier_ = 0;
    unsigned block_size_ = 1;
    unsigned first_thread_ = 0;

    // For each thread of the block: when it last synchronised with each lane of its warp, and when
    // it or a thread that it has synchronised with last used an atomic.
    std::vector<std::array<Time, warpSize>> last_synchronized_;
    std::vector<Time> acquired_;

    // The time up to which a fence has made accesses visible: by thread of the grid, and by block.
    std::unordered_map<unsigned, Time> thread_published_;
    std::unordered_map<unsigned, Time> block_published_;
};

}  // namespace rb::checker
