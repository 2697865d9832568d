#include "common/device/stage_timer.h"

#include <fmt/format.h>

#include "common/device/check.h"
#include "common/device/identity.h"
#include "common/system/text.h"

namespace rb {

void StageTimer::run(const std::string& name, const std::function<void()>& stage) {
    try {
        if (names_.empty()) mark(0);
        names_.push_back(name);
        stage();
        mark(names_.size());
        if (clock_ == Clock::host) return;
        check_launch();
        // A fault inside a kernel surfaces at the next wait, in whichever stage that is. Waiting
        // here attributes it to the right one. Later frames are for timing, and run without gaps.
        if (is_first_frame_ && !device_is_emulated) check(cudaDeviceSynchronize());
    } catch (const DeviceError& error) {
        throw DeviceError(fmt::format("CUDA error in stage '{}': {}", name, error.what()));
    }
}

std::vector<StageTime> StageTimer::finish_frame() {
    if (clock_ == Clock::device) {
        if (const cudaError_t error = cudaDeviceSynchronize(); error != cudaSuccess) {
            throw DeviceError(fmt::format("CUDA error in one of the stages {}: {}",
                                          join(names_, ", "), cudaGetErrorString(error)));
        }
    }
    std::vector<StageTime> times;
    times.reserve(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) {
        times.push_back({names_[i], ms_between(marks_[i], marks_[i + 1])});
    }
    names_.clear();
    is_first_frame_ = false;
    return times;
}

void StageTimer::mark(std::size_t index) {
    if (index == marks_.size()) marks_.emplace_back();
    Mark& now = marks_[index];
    if (clock_ == Clock::host) {
        now.time = std::chrono::steady_clock::now();
        return;
    }
    if (!now.event) {
        cudaEvent_t event = nullptr;
        check(cudaEventCreate(&event));
        now.event.reset(event);
    }
    check(cudaEventRecord(now.event.get()));
}

double StageTimer::ms_between(const Mark& start, const Mark& end) const {
    if (clock_ == Clock::host) {
        return std::chrono::duration<double, std::milli>(end.time - start.time).count();
    }
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start.event.get(), end.event.get()));
    return ms;
}

}  // namespace rb
