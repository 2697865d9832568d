// The events that the emulated device reports while kernels run. common/device/checker observes them.
#pragma once

#include <cstdint>
#include <string>

#include "common/device/emulated/launch.h"

namespace rb::emulated {

enum class Access : std::uint8_t { read, write, atomic };

// `code` is always a return address in the kernel: it says where the kernel is.
class Observer {
public:
    virtual void allocated(Bytes memory) = 0;
    virtual void freed(const void* memory) = 0;

    virtual void launch_begins(const LaunchShape& shape, const Kernel& kernel) = 0;
    virtual void launch_ends() = 0;
    virtual void block_begins() = 0;
    virtual void block_ends() = 0;

    // These are about the thread that threadIdx names.
    virtual void thread_begins() = 0;
    virtual void thread_pauses() = 0;
    virtual void thread_ends() = 0;
    virtual void barrier_reached(int line, const void* code) = 0;
    virtual void absent_lane_read(int lane, const void* code) = 0;
    virtual void buffer_overrun(const void* buffer, std::int64_t index, int size,
                                const void* code) = 0;

    virtual void barrier_opens() = 0;
    virtual void lanes_meet(unsigned warp, unsigned lanes, bool orders_memory) = 0;

    // For host code: whether a GPU would run it in one of Thrust's kernels.
    virtual bool is_called_by_thrust(const void* code) = 0;

    // These come only from code that was compiled with the hooks of hooks.cpp.
    virtual void accessed(Access access, Bytes memory, const void* code) = 0;
    virtual void accessed_by_host(Access access, const void* address, const void* code) = 0;
    virtual void fenced() = 0;
    virtual void call_begins(const void* code) = 0;
    virtual void call_ends() = 0;
    virtual void array_overrun(const std::string& type, std::int64_t index, const void* code) = 0;

protected:
    ~Observer() = default;
};

// While there is an observer, blocks run in order on the thread that launches them.
extern Observer* observer;

// Each allocation has this much unused memory on either side, so that an access a little outside
// it cannot be mistaken for an access to another allocation.
constexpr std::size_t allocation_margin = 4096;

}  // namespace rb::emulated
