// Shows the progress of a long job. A job that ends within half a second shows nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace rb {

// On a terminal it is one line of the standard error, redrawn in place and wiped at the end.
// Elsewhere it is one line in all, and only if the wait will be long. A bar inside another is silent.
class ProgressBar {
public:
    ProgressBar(std::string label, std::int64_t steps);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void advance();

private:
    using Clock = std::chrono::steady_clock;

    static inline int living = 0;

    std::string label_;
    std::int64_t steps_;
    std::int64_t done_ = 0;
    bool is_outermost_ = living == 0;
    bool was_shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_drawing_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace rb
