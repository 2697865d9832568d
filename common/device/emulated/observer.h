// The events that the emulated device reports while a program runs. common/device/checker observes them.
#pragma once

#include <cstdint>
#include <string>

#include "common/device/emulated/kernel.h"
#include "common/device/emulated/runtime/allocations.h"
#include "common/device/emulated/runtime/call.h"

namespace rb::emulated {

enum class Access : std::uint8_t { read, write, atomic };

// `code` is always a return address: it says where the program is.
class Observer {
public:
    virtual void allocated(const Allocation& allocation) = 0;
    virtual void freed(const void* memory) = 0;
    virtual void host_filled(const void* memory) = 0;  // by a copy or a cudaMemset
    virtual void host_waits() = 0;                     // for the kernels that it has launched
    virtual void download_begins(Bytes pinned) = 0;    // which the host must wait for too
    virtual void call_refused(const Failure& failure) = 0;

    virtual void launch_begins(const LaunchShape& shape, const Kernel& kernel) = 0;
    virtual void kernel_admitted(const KernelLimits& kernel) = 0;
    virtual void launch_ends() = 0;
    virtual void launch_failed(const Failure& failure) = 0;

    // Once this is false, blocks run unobserved and on all cores, up to the last, which is observed.
    virtual bool wants_next_block() = 0;

    // In a cooperative launch, a block pauses at each barrier of the grid.
    virtual void block_begins(bool is_resumed) = 0;
    virtual void block_ends(bool is_paused) = 0;
    virtual void grid_barrier_opens() = 0;

    // These are about the thread that threadIdx names.
    virtual void thread_begins(std::uintptr_t stack_top) = 0;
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
    virtual void fenced() = 0;
    virtual void cast_overflows(const void* code) = 0;  // from a float to an integer
    virtual void call_begins(const void* code) = 0;
    virtual void call_ends() = 0;
    virtual void array_overrun(const std::string& type, std::int64_t index, const void* code) = 0;
    virtual void object_constructed(const void* virtual_table) = 0;

    // Returns true if it need not hear from this code again.
    virtual bool accessed_by_host(Access access, const void* address, const void* code) = 0;

protected:
    ~Observer() = default;
};

// Observed blocks run in order, on the thread that launches them.
extern Observer* observer;

// The same, but only while this thread runs an observed block.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Observer* block_observer;

// Tells the observer of an access, by a kernel or by the host.
void report_access(Access access, const void* address, std::size_t size, const void* code);

}  // namespace rb::emulated
