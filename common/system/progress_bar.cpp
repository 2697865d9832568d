#include "common/system/progress_bar.h"

#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "common/system/text.h"

namespace rb {
namespace {

constexpr int bar_width = 30;
constexpr double long_wait_seconds = 30;
constexpr const char* wipe_line = "\r\033[K";

bool on_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string time_text(double seconds) {
    if (seconds < 100) return fixed(seconds, 0) + " s";
    return seconds < 6000 ? fixed(seconds / 60, 0) + " min" : fixed(seconds / 3600, 1) + " h";
}

}  // namespace

ProgressBar::ProgressBar(std::string label, std::int64_t steps)
    : label_(std::move(label)), steps_(steps) {
    ++living;
}

ProgressBar::~ProgressBar() {
    --living;
    if (was_shown_ && on_terminal()) std::cerr << wipe_line;
}

void ProgressBar::advance() {
    const Clock::time_point now = Clock::now();
    if (++done_ >= steps_ || !is_outermost_ || now < next_drawing_) return;
    next_drawing_ = now + std::chrono::milliseconds(100);

    const double fraction = static_cast<double>(done_) / static_cast<double>(steps_);
    const double seconds_left =
        std::chrono::duration<double>(now - start_).count() * (1 / fraction - 1);
    if (on_terminal()) {
        const auto filled = static_cast<int>(fraction * bar_width);
        std::cerr << fmt::format("{}{} [{}{}] {:.0f}%, about {} to go", wipe_line, label_,
                                 std::string(filled, '#'), std::string(bar_width - filled, '.'),
                                 100 * fraction, time_text(seconds_left));
        was_shown_ = true;
    } else if (seconds_left > long_wait_seconds && !std::exchange(was_shown_, true)) {
        std::cerr << label_ << ": about " << time_text(seconds_left) << " to go\n";
    }
}

}  // namespace rb
