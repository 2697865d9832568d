#include "common/device/checker/ordering.h"

#include <algorithm>

namespace rb::checker {

void Ordering::launch_begins(unsigned block_size) {
    launch_start_ = ++clock_;
    block_size_ = block_size;
    last_synchronized_.assign(block_size, {});
    thread_published_.clear();
    block_published_.clear();
}

void Ordering::block_begins(unsigned block) {
    block_start_ = last_barrier_ = ++clock_;
    first_thread_ = block * block_size_;
    acquired_.assign(block_size_, 0);
}

void Ordering::barrier_opens() {
    last_barrier_ = ++clock_;
    std::ranges::fill(acquired_, std::ranges::max(acquired_));
}

// This merges vector clocks: each lane learns what the other lanes have synchronised with.
void Ordering::lanes_synchronize(unsigned warp, unsigned lanes) {
    ++clock_;
    const auto for_each_lane = [&](const auto& visit) {
        for (unsigned lane = 0; lane < warpSize; ++lane) {
            if ((lanes >> lane & 1) != 0) visit(lane, warp * warpSize + lane);
        }
    };
    std::array<Time, warpSize> merged{};
    Time acquired = 0;
    for_each_lane([&](unsigned lane, unsigned thread) {
        std::ranges::transform(merged, last_synchronized_[thread], merged.begin(),
                               std::ranges::max);
        merged[lane] = clock_;
        acquired = std::max(acquired, acquired_[thread]);
    });
    for_each_lane([&](unsigned /*lane*/, unsigned thread) {
        last_synchronized_[thread] = merged;
        acquired_[thread] = acquired;
    });
}

void Ordering::fenced(unsigned thread) {
    thread_published_[first_thread_ + thread] = ++clock_;
    block_published_[first_thread_ / block_size_] = last_barrier_;
}

bool Ordering::is_published(Stamp stamp) const {
    const auto covers = [&](const auto& published, unsigned key) {
        const auto found = published.find(key);
        return found != published.end() && stamp.time < found->second;
    };
    return covers(thread_published_, stamp.thread) ||
           covers(block_published_, stamp.thread / block_size_);
}

}  // namespace rb::checker
