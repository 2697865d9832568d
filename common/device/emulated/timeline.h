// What takes time on a GPU. While common/profiler listens to this, events measure simulated time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

enum class HostCall : std::uint8_t {
    wait,
    allocation,
    copy_to_host,
    copy_from_host,
    pinned_copy,
    copy_on_device,
    fill
};

enum class Algorithm : std::uint8_t { transform, reduce, scan, select, sort };

struct SimulatedTime {
    double us = 0;
    int gaps = 0;  // the launches so far whose time is unknown
};

class Timeline {
public:
    // Returns whether the emulated device has yet to run it.
    virtual bool launches(const LaunchShape& shape, const Kernel& kernel,
                          const KernelLimits& limits) = 0;

    // A launch that has not come as far as that.
    virtual void misses_launch(const LaunchShape& shape, const std::string& reason) = 0;

    virtual void host_calls(HostCall call, std::size_t bytes) = 0;
    virtual void thrust_runs(Algorithm algorithm, std::size_t count, std::size_t element_bytes) = 0;
    virtual SimulatedTime now() const = 0;

protected:
    ~Timeline() = default;
};

extern Timeline* timeline;

inline void report_call(HostCall call, std::size_t bytes = 0) {
    if (timeline != nullptr) timeline->host_calls(call, bytes);
}

// While this lives, Thrust runs an algorithm. Those that it calls on the way are not reported, and nor
// is one whose `elements` are in the host's memory.
class ThrustCall {
public:
    ThrustCall(Algorithm algorithm, const void* elements, std::size_t count,
               std::size_t element_bytes);
    ThrustCall(const ThrustCall&) = delete;
    ThrustCall& operator=(const ThrustCall&) = delete;
    ~ThrustCall();
};

}  // namespace rb::emulated
