// Runs the stages of a frame under their names, and times them.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include <cuda_runtime.h>

namespace rb {

struct StageTime {
    std::string name;
    double ms;
};

class StageTimer {
public:
    enum class Clock {
        host,    // wall time, for work that is done when its call returns
        device,  // CUDA events, for kernels, which keep running after their launch has returned
    };

    explicit StageTimer(Clock clock) : clock_(clock) {}

    // A stage lasts from the end of the one before it, so the stages add up to the whole frame.
    // A CUDA error is thrown with the stage's name.
    void run(const std::string& name, const std::function<void()>& stage);

    // Waits for the stages run so far, returns their times, and begins a new frame.
    std::vector<StageTime> finish_frame();

private:
    struct DestroyEvent {
        void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
    };

    // A point in time, on either clock.
    struct Mark {
        std::chrono::steady_clock::time_point time;
        std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, DestroyEvent> event;
    };

    void mark(std::size_t index);
    double ms_between(const Mark& start, const Mark& end) const;

    Clock clock_;
    bool is_first_frame_ = true;
    std::vector<std::string> names_;
    std::vector<Mark> marks_;  // stage i lies between marks i and i + 1; kept from frame to frame
};

}  // namespace rb
