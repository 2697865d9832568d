#include "common/device/emulated/runtime.h"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "common/device/emulated/block.h"
#include "common/device/emulated/observer.h"
#include "common/system/text.h"

struct EmulatedEvent {
    std::chrono::steady_clock::time_point time;
};

namespace {

cudaError_t last_error = cudaSuccess;
std::string last_launch_error;  // a GPU has a fixed text for each code; we can say more

// The limits of every card since compute capability 3.0.
bool is_valid(const rb::emulated::LaunchShape& shape) {
    using rb::emulated::volume;
    const auto& [file, line, grid, block, shared_bytes, stream] = shape;
    return volume(grid) > 0 && grid.x <= INT32_MAX && grid.y <= UINT16_MAX &&
           grid.z <= UINT16_MAX && volume(block) > 0 && volume(block) <= 1024 && block.z <= 64 &&
           shared_bytes <= rb::emulated::max_shared_bytes;
}

}  // namespace

std::string rb::emulated::to_text(const LaunchShape& shape) {
    const auto counted = [](dim3 size, const char* noun) {
        std::string text = std::to_string(size.x);
        if (size.y != 1 || size.z != 1) text += fmt::format("x{}", size.y);
        if (size.z != 1) text += fmt::format("x{}", size.z);
        return fmt::format("{} {}{}", text, noun, text == "1" ? "" : "s");
    };
    return fmt::format("{} of {}{}", counted(shape.grid, "block"), counted(shape.block, "thread"),
                       shape.shared_bytes > 0
                           ? fmt::format(", with {} bytes of shared memory", shape.shared_bytes)
                           : "");
}

rb::emulated::Observer* rb::emulated::observer = nullptr;

void rb::emulated::run_grid(const LaunchShape& shape, const Kernel& kernel) {
    if (last_error == cudaErrorLaunchFailure) return;  // as on a GPU, nothing runs after a fault
    if (!is_valid(shape)) {
        last_error = cudaErrorInvalidConfiguration;
        last_launch_error = fmt::format("line {} asks for {}", shape.line, to_text(shape));
        return;
    }
    const std::uint64_t blocks = volume(shape.grid);
    std::atomic<bool> failed = false;
    if (observer != nullptr) observer->launch_begins(shape, kernel);
#pragma omp parallel for schedule(dynamic) if (observer == nullptr)
    for (std::uint64_t block = 0; block < blocks; ++block) {
        if (failed) continue;
        gridDim = shape.grid;
        blockDim = shape.block;
        blockIdx = position_in(shape.grid, block);
        const std::string fault = run_block(kernel);
        if (!fault.empty() && !failed.exchange(true)) last_launch_error = fault;
    }
    if (observer != nullptr) observer->launch_ends();
    if (failed) last_error = cudaErrorLaunchFailure;
}

cudaError_t cudaGetLastError() {
    return std::exchange(last_error, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() {
    return last_error;
}

const char* cudaGetErrorString(cudaError_t error) {
    switch (error) {
        case cudaSuccess:
            return "no error";
        case cudaErrorInvalidValue:
            return "invalid argument";
        case cudaErrorMemoryAllocation:
            return "out of memory";
        case cudaErrorInvalidConfiguration:
        case cudaErrorLaunchFailure:
            return last_launch_error.c_str();
    }
    return "unrecognized error code";
}

cudaError_t cudaDeviceSynchronize() {
    return last_error == cudaErrorLaunchFailure ? last_error : cudaSuccess;
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
    using namespace rb::emulated;
    constexpr std::size_t alignment = 256;
    void* memory = nullptr;
    if (bytes > PTRDIFF_MAX ||
        posix_memalign(&memory, alignment, bytes + 2 * allocation_margin) != 0) {
        return last_error = cudaErrorMemoryAllocation;
    }
    *pointer = static_cast<std::byte*>(memory) + allocation_margin;
    if (observer != nullptr) observer->allocated({*pointer, bytes});
    return cudaMemset(*pointer, 0xFF, bytes);  // NaN as a float, so uninitialised reads show up
}

cudaError_t cudaFree(void* pointer) {
    using namespace rb::emulated;
    if (pointer == nullptr) return cudaSuccess;
    if (observer != nullptr) observer->freed(pointer);
    std::free(static_cast<std::byte*>(pointer) - allocation_margin);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind /*kind*/) {
    if (bytes > 0) std::memcpy(to, from, bytes);
    return cudaDeviceSynchronize();
}

cudaError_t cudaMemset(void* pointer, int byte, std::size_t bytes) {
    if (bytes > 0) std::memset(pointer, byte, bytes);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    *event = new EmulatedEvent;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/) {
    event->time = std::chrono::steady_clock::now();
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    *ms = std::chrono::duration<float, std::milli>(end->time - start->time).count();
    return cudaSuccess;
}
