#include "common/device/emulated/runtime/streams.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "common/device/emulated/observer.h"
#include "common/device/emulated/runtime/allocations.h"
#include "common/device/emulated/runtime/call.h"
#include "common/device/emulated/timeline.h"

struct CUstream_st {
    unsigned flags;
    int priority;
};

struct CUevent_st {
    unsigned flags;
    std::optional<rb::emulated::SimulatedTime> time{};
};

namespace rb::emulated {
namespace {

constexpr int highest_priority = -5;

// The streams, or the events, that exist. A program's destructors may need them, so the set is never
// destroyed.
template <class Object>
std::set<Object*>& living() {
    static auto& objects = *new std::set<Object*>;
    return objects;
}

template <class Object>
cudaError_t create(Object** handle, const Object& object) {
    return runtime_call([&] {
        require(handle != nullptr);
        living<Object>().insert(*handle = new Object(object));
    });
}

template <class Object>
Object& object_of(Object* handle) {
    if (living<Object>().contains(handle)) return *handle;
    const bool is_stream = std::is_same_v<Object, CUstream_st>;
    throw Failure{
        cudaErrorInvalidResourceHandle, "A call uses a stream or an event that does not exist.",
        fmt::format("this {} was never created, or was destroyed", is_stream ? "stream" : "event"),
        fmt::format("Create it first, with {}.",
                    is_stream ? "cudaStreamCreate" : "cudaEventCreate")};
}

template <class Object>
cudaError_t destroy(Object* handle) {
    return runtime_call([&] {
        living<Object>().erase(&object_of(handle));
        delete handle;
    });
}

CUstream_st settings_of(cudaStream_t stream) {
    return stream == nullptr ? CUstream_st{} : object_of(stream);
}

// Without a timeline, it is the host's time.
SimulatedTime now() {
    if (timeline != nullptr) return timeline->now();
    return {std::chrono::duration<double, std::micro>(
                std::chrono::steady_clock::now().time_since_epoch())
                .count()};
}

SimulatedTime time_of(cudaEvent_t event) {
    if (const auto time = object_of(event).time) return *time;
    throw Failure{cudaErrorInvalidResourceHandle, "An event has no time to measure.",
                  "an event was never recorded, or was created with cudaEventDisableTiming",
                  "Call cudaEventRecord for both events first."};
}

}  // namespace

bool has_timed_events = false;

void require_stream(cudaStream_t stream) {
    settings_of(stream);
}

void wait_for_device() {
    report_call(HostCall::wait);
    if (host_has_not_waited.exchange(false) && observer != nullptr) observer->host_waits();
}

}  // namespace rb::emulated

using namespace rb::emulated;

cudaError_t cudaDeviceSynchronize() {
    const cudaError_t error = runtime_call(wait_for_device);
    return error != cudaSuccess ? error : last_fault();
}

cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return create(stream, {flags, std::clamp(priority, highest_priority, 0)});
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = highest_priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    return runtime_call([&] { result_at(flags) = settings_of(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    return runtime_call([&] { result_at(priority) = settings_of(stream).priority; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    const cudaError_t error = runtime_call([&] { require_stream(stream); });
    return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return runtime_call([&] {
        require_stream(stream);
        object_of(event);
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const cudaError_t error = cudaStreamSynchronize(stream);
    if (error == cudaSuccess) function(data);
    return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
    const cudaError_t error = cudaStreamSynchronize(stream);
    callback(stream, error, data);
    return error;
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return create(event, {flags});
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return runtime_call([&] {
        require_stream(stream);
        if ((object_of(event).flags & cudaEventDisableTiming) == 0) {
            event->time = now();
        }
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    const cudaError_t error = runtime_call([&] { object_of(event); });
    return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    return runtime_call([&] {
        const SimulatedTime from = time_of(start);
        const SimulatedTime to = time_of(end);
        result_at(ms) = from.gaps == to.gaps ? (to.us - from.us) / 1000 : NAN;
        has_timed_events = true;
    });
}
