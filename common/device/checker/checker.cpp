// The checker's side of launches, blocks and barriers. checker_memory.cpp has its side of memory.
#include "common/device/checker/checker.h"

#include <utility>

#include "common/device/emulated/fault.h"
#include "common/device/emulated/grid.h"
#include "common/device/emulated/loaded_code.h"
#include "common/device/emulated/runtime/device.h"
#include "common/device/emulated/synchronization.h"

namespace rb::checker {
namespace {

using emulated::thread_in_block;

constexpr int deepest_without_recursion = 8;

unsigned block_in_grid() {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

}  // namespace

[[gnu::noinline]] void mistake_found() {
    asm volatile("");
}

Checker::Checker(void* library, DebugInfo& info) : module_(library), info_(info) {
    for (const Bytes segment : module_.segments()) {
        memory_.add({.memory = segment,
                     .space = Space::global,
                     .name = "a __device__ variable",
                     .host_access = HostMay::always});
    }
    map_thread_variables();
    emulated::observer = this;
}

Checker::~Checker() {
    emulated::observer = nullptr;
}

Site Checker::own_site_in(const std::vector<const void*>& calls) {
    for (const Site site : module_.sites_in(calls)) {
        if (!info_.lines_to(site).empty()) return site;
    }
    return 0;
}

void Checker::call_refused(const emulated::Failure& failure) {
    const Site site = own_site_in(emulated::call_stack());
    if (site != 0) found(findings_.failure(failure, site));
}

void Checker::launch_begins(const LaunchShape& shape, const emulated::Kernel& kernel) {
    if (shared_.empty() || std::this_thread::get_id() != first_thread_) map_thread_variables();
    shape_ = shape;
    ++launches_;
    has_stopped_kernel_ = false;
    arguments_ = kernel.arguments;
    host_variables_.launch_begins(arguments_);
    max_shared_bytes_ = emulated::default_shared_bytes;
    // The host's stack frames differ in size from a GPU's, so this limit has a margin.
    max_recursion_bytes_ = 2 * emulated::device_limit(cudaLimitStackSize);
    ordering_.launch_begins(emulated::volume(shape.block));
    memory_.add({{shared_.back(), shape.shared_bytes}, Space::shared, "the dynamic shared memory"});
}

// The device has refused the launch if the kernel's own variables are too large. Here those of the
// functions that it calls count too.
void Checker::kernel_admitted(const emulated::KernelLimits& kernel) {
    max_shared_bytes_ =
        std::max(max_shared_bytes_, kernel.static_shared_bytes + shape_.shared_bytes);
    if (kernel.chosen_dynamic_shared_bytes >= 0) max_shared_bytes_ = emulated::max_shared_bytes;
}

void Checker::launch_ends() {
    report(races_.take_race_with_atomic());
    memory_.launch_ends();
    paused_.clear();
    if (std::this_thread::get_id() != first_thread_) {
        unmap_thread_variables();  // it may end, and free them
    }
    const std::optional<Actor> waiting = std::exchange(first_to_wait_, std::nullopt);
    const bool has_finished = std::exchange(running_, 0) == 0;
    if (!std::exchange(has_read_shared_, false) && waiting && has_finished) {
        barrier_shares_nothing(*waiting);
    }
}

void Checker::block_begins(bool is_resumed) {
    is_resumed_ = is_resumed;
    if (is_resumed) threads_ = std::move(paused_[block_in_grid()]);
    threads_.resize(emulated::volume(shape_.block));
    ordering_.block_begins(block_in_grid());
    barriers_.block_begins();
    for (const void* start : shared_) {
        Region& region = *memory_.starting_at(start);
        region.written.clear();
        region.history = {};
    }
}

// These findings wait until now, because each may be only a symptom of one that is found later.
void Checker::block_ends(bool is_paused) {
    races_.thread_stops();
    report(races_.take_race());
    if (const std::size_t bytes = shared_bytes_in_use(); bytes > max_shared_bytes_) {
        found(findings_.too_much_shared(bytes));
    }
    if (const auto read = std::exchange(unwritten_read_, std::nullopt)) {
        const std::optional<Actor> absent = barriers_.returned_early();
        const std::string finding =
            findings_.unwritten_shared(read->reader, read->variable, absent);
        absent || read->access == Access::atomic ? found(finding) : shared_is_unwritten(finding);
    }
    if (is_paused) paused_[block_in_grid()] = threads_;
}

// It orders all accesses, as the end of a launch does.
void Checker::grid_barrier_opens() {
    ordering_.launch_begins(emulated::volume(shape_.block));
}

void Checker::thread_begins(std::uintptr_t stack_top) {
    ++running_;
    threads_[thread_in_block()] = {.stack_top = stack_top};
}

void Checker::thread_pauses() {
    races_.thread_stops();
}

void Checker::thread_ends() {
    --running_;
    races_.thread_stops();
    barriers_.returned(actor_at(threads_[thread_in_block()].last_site));
}

void Checker::barrier_reached(int line, const void* code) {
    races_.thread_stops();
    threads_[thread_in_block()].last_site = 0;
    const Actor actor = actor_at(module_.site_of(code));
    if (!first_to_wait_) first_to_wait_ = actor;
    if (const auto other = barriers_.reached(actor, line)) {
        if (line != barriers_.waiting_line()) has_stopped_kernel_ = true;  // the device will, now
        found(findings_.different_barriers(*other, actor));
    }
}

void Checker::barrier_opens() {
    ordering_.barrier_opens();
    if (const auto two = barriers_.opens()) {
        found(findings_.bypassed_barrier(two->first, two->second));
    }
}

void Checker::lanes_meet(unsigned warp, unsigned lanes, bool orders_memory) {
    ++warp_calls_;
    if (orders_memory) ordering_.lanes_synchronize(warp, lanes);
}

void Checker::fenced() {
    ordering_.fenced(thread_in_block());
}

void Checker::call_begins(const void* code) {
    Thread& thread = threads_[thread_in_block()];
    const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    if (++thread.call_depth <= deepest_without_recursion) thread.recursion_top = frame;
    if (thread.recursion_top - frame > max_recursion_bytes_) {
        stop(findings_.deep_recursion(actor_at(module_.site_of(code)), thread.call_depth));
    }
}

void Checker::call_ends() {
    --threads_[thread_in_block()].call_depth;
}

Actor Checker::actor_at(Site site) const {
    return {ordering_.now(thread_in_block()).thread, site};
}

void Checker::report(const std::optional<Race>& race) {
    if (race) {
        found(findings_.race(*race, barriers_.line_between(race->earlier.site, race->later.site)));
    }
}

void Checker::stop(const std::string& finding) {
    races_.thread_stops();
    report(races_.take_race());
    found(finding);
    has_stopped_kernel_ = true;
    emulated::fault("the checker stopped the kernel", cudaErrorIllegalAddress);
}

}  // namespace rb::checker
