// What a kernel's thread sees of the device, and what it can ask of its block.
#include <chrono>
#include <vector>

#include "common/device/emulated/block.h"
#include "common/device/emulated/loaded_code.h"
#include "common/device/emulated/observer.h"

constinit thread_local uint3 threadIdx{}, blockIdx{};
constinit thread_local dim3 blockDim, gridDim;

namespace rb::emulated {

bool in_kernel() {
    return running_block != nullptr;
}

void fault(const std::string& reason, cudaError_t error, const std::string& advice) {
    running_block->abandon_thread({error, "A kernel cannot go on.", reason, advice, call_stack()});
}

void trap() {
    fault("__trap() was called");
}

void* dynamic_shared_memory() {
    struct alignas(allocation_margin) Page {
        std::byte bytes[allocation_margin];
    };
    thread_local std::vector<Page> pages(max_shared_bytes / sizeof(Page) + 3);
    return &pages[1];
}

BarrierVotes meet_block(bool vote, int line) {
    return running_block->meet_block(vote, line, __builtin_return_address(0));
}

void meet_grid(int line) {
    running_block->meet_grid(line, __builtin_return_address(0));
}

WarpReply meet_warp(unsigned mask, std::uint64_t value, int source) {
    return running_block->meet_warp(mask, value, source, /*orders_memory=*/false,
                                    __builtin_return_address(0));
}

void synchronize_warp(unsigned mask) {
    running_block->meet_warp(mask, 0, 0, /*orders_memory=*/true, __builtin_return_address(0));
}

unsigned converged_lanes(int line) {
    return running_block->converge(line);
}

void let_others_run() {
    running_block->let_others_run();
}

std::uint64_t value_of_absent_lane(int lane) {
    if (block_observer != nullptr) {
        block_observer->absent_lane_read(lane, __builtin_return_address(0));
    }
    return runs_whole_program ? 0 : running_block->next_garbage();
}

long long nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace rb::emulated
