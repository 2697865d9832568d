// A block's threads take turns on one host thread. They run one after another in a plain loop, on
// one fiber; only a thread that has to wait keeps that fiber, and the loop then continues in a new
// one. So a kernel without barriers never switches stacks.
#include "common/device/emulated/block.h"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <fmt/format.h>

#include "common/device/emulated/observer.h"
#include "common/device/emulated/synchronization.h"
#include "common/system/text.h"

constinit thread_local uint3 threadIdx{}, blockIdx{};
constinit thread_local dim3 blockDim, gridDim;

namespace rb::emulated {
namespace {

using boost::context::fiber;

// Not a multiple of 4 KB, or the tops of all stacks would compete for the same cache lines.
constexpr std::size_t stack_bytes = 256 * 1024 + 256;

std::string to_text(uint3 position) {
    return fmt::format("({}, {}, {})", position.x, position.y, position.z);
}

class Block {
public:
    explicit Block(const Kernel& kernel) : kernel_(kernel), size_(volume(blockDim)), alive_(size_) {
        for (unsigned first = 0; first < size_; first += warpSize) {
            const unsigned lanes = std::min<unsigned>(size_ - first, warpSize);
            alive_lanes_[first / warpSize] = ~0U >> (warpSize - lanes);
        }
    }

    std::string run() {
        thread_local boost::context::pooled_fixedsize_stack stacks(stack_bytes);
        while (fault_.empty() && (started_ < size_ || !ready_.empty())) {
            if (started_ < size_) {
                switch_to(fiber(std::allocator_arg, stacks, [this](fiber&& scheduler) {
                    scheduler_ = std::move(scheduler);
                    run_new_threads();
                    return std::move(scheduler_);
                }));
            } else {
                enter(ready_.front());
                ready_.pop_front();
                switch_to(std::move(waiting_[current_]));
            }
        }
        if (fault_.empty() && alive_ > 0) {
            return fmt::format(
                "deadlock in block {}: lanes wait at a shuffle or another warp function for one "
                "that never calls it.\n"
                "All lanes of its mask must make the call, so take it out of any `if`",
                to_text(blockIdx));
        }
        return fault_;
    }

    [[noreturn]] void abandon_thread(const std::string& reason) {
        fault_ = fmt::format("{}, in thread {} of block {}", reason, to_text(threadIdx),
                             to_text(blockIdx));
        wait();
        std::abort();  // it is never resumed
    }

    BarrierVotes meet_block(bool vote, int line, const void* code) {
        if (observer != nullptr) observer->barrier_reached(line, code);
        if (!at_barrier_.empty() && line != barrier_line_) {
            fault(
                fmt::format("some threads skipped a barrier: the one on line {} was reached while "
                            "others wait on line {}",
                            line, barrier_line_));
        }
        barrier_line_ = line;
        at_barrier_.push_back(current_);
        open_votes_ += vote ? 1 : 0;
        release_barrier();
        wait();
        return last_votes_;
    }

    WarpReply meet_warp(unsigned mask, std::uint64_t value, int source, bool orders_memory) {
        if (observer != nullptr) observer->thread_pauses();
        const unsigned warp = current_ / warpSize;
        const unsigned lane = current_ % warpSize;
        if ((mask >> lane & 1) == 0) {
            fault("a warp function's mask leaves out the calling lane (all 32 are 0xFFFFFFFF)");
        }

        auto meeting = std::ranges::find_if(meetings_, [&](const WarpMeeting& open) {
            return open.warp == warp && open.mask == mask;
        });
        if (meeting == meetings_.end()) meeting = meetings_.insert(meeting, {warp, mask});
        WarpCall call{value, source, {}};
        meeting->present |= 1U << lane;
        meeting->yes |= (value != 0 ? 1U : 0U) << lane;
        meeting->orders_memory = meeting->orders_memory && orders_memory;
        meeting->calls[lane] = &call;
        if (is_complete(*meeting)) release_warps();
        wait();
        return call.reply;
    }

    // As floats, these are the two infinities.
    std::uint64_t next_garbage() {
        return garbage_count_++ % 2 == 0 ? 0x7F800000'7F800000 : 0xFF800000'FF800000;
    }

private:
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
        unsigned present = 0;
        unsigned yes = 0;
        bool orders_memory = true;
        std::array<WarpCall*, warpSize> calls{};
    };

    bool is_complete(const WarpMeeting& meeting) const {
        return meeting.present == (meeting.mask & alive_lanes_[meeting.warp]);
    }

    void enter(unsigned thread) {
        current_ = thread;
        threadIdx = position_in(blockDim, thread);
    }

    // Runs a fiber until it ends or waits, and keeps it if it waits.
    void switch_to(fiber next) {
        fiber paused = std::move(next).resume();
        if (!paused) return;
        if (!fault_.empty()) {  // destroying a fiber would throw an exception through its stack
            std::ignore = std::make_unique<fiber>(std::move(paused)).release();
            return;
        }
        waiting_.resize(size_);
        waiting_[current_] = std::move(paused);
    }

    void wait() { scheduler_ = std::move(scheduler_).resume(); }

    void run_new_threads() {
        while (started_ < size_) {
            enter(started_++);
            if (observer != nullptr) observer->thread_begins();
            kernel_.call(kernel_.closure);
            if (observer != nullptr) observer->thread_ends();
            retire();
        }
    }

    // Nobody waits for a thread that has returned.
    void retire() {
        --alive_;
        alive_lanes_[current_ / warpSize] &= ~(1U << current_ % warpSize);
        if (!at_barrier_.empty()) release_barrier();
        if (!meetings_.empty()) release_warps();
    }

    void release_barrier() {
        if (at_barrier_.size() < alive_) return;
        if (observer != nullptr) observer->barrier_opens();
        last_votes_ = {.threads = static_cast<int>(alive_), .yes = std::exchange(open_votes_, 0)};
        ready_.insert(ready_.end(), at_barrier_.begin(), at_barrier_.end());
        at_barrier_.clear();
    }

    void release_warps() {
        std::erase_if(meetings_, [this](const WarpMeeting& meeting) {
            if (!is_complete(meeting)) return false;
            if (observer != nullptr) {
                observer->lanes_meet(meeting.warp, meeting.present, meeting.orders_memory);
            }
            for (unsigned lane = 0; lane < warpSize; ++lane) {
                WarpCall* call = meeting.calls[lane];
                if (call == nullptr) continue;
                const WarpCall* source = meeting.calls[call->source];
                call->reply = {meeting.present, meeting.yes, source != nullptr ? source->value : 0};
                ready_.push_back(meeting.warp * warpSize + lane);
            }
            return true;
        });
    }

    const Kernel& kernel_;
    unsigned size_;
    unsigned alive_;  // threads that have not returned, started or not
    unsigned started_ = 0;
    unsigned current_ = 0;
    std::array<unsigned, 32> alive_lanes_{};  // a mask for each warp
    std::string fault_;

    fiber scheduler_;
    std::vector<fiber> waiting_;  // by thread
    std::deque<unsigned> ready_;
    std::vector<unsigned> at_barrier_;
    int barrier_line_ = 0;
    int open_votes_ = 0;
    BarrierVotes last_votes_{};
    std::vector<WarpMeeting> meetings_;
    unsigned garbage_count_ = 0;
};

[[gnu::tls_model("initial-exec")]] thread_local Block* running = nullptr;

}  // namespace

std::string run_block(const Kernel& kernel) {
    Block block(kernel);
    if (observer != nullptr) observer->block_begins();
    running = &block;
    std::string result = block.run();
    running = nullptr;
    if (observer != nullptr) observer->block_ends();
    return result;
}

bool in_kernel() {
    return running != nullptr;
}

void fault(const std::string& reason) {
    running->abandon_thread(reason);
}

void trap() {
    fault("__trap() was called");
}

void* dynamic_shared_memory() {
    thread_local std::vector<std::byte> memory(max_shared_bytes + 2 * allocation_margin);
    return memory.data() + allocation_margin;
}

BarrierVotes meet_block(bool vote, int line) {
    return running->meet_block(vote, line, __builtin_return_address(0));
}

std::uint64_t value_of_absent_lane(int lane) {
    if (observer != nullptr) observer->absent_lane_read(lane, __builtin_return_address(0));
    return running->next_garbage();
}

WarpReply meet_warp(unsigned mask, std::uint64_t value, int source) {
    return running->meet_warp(mask, value, source, /*orders_memory=*/false);
}

void synchronize_warp(unsigned mask) {
    running->meet_warp(mask, 0, 0, /*orders_memory=*/true);
}

}  // namespace rb::emulated
