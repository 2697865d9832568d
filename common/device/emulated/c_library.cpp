// The functions of the C and C++ libraries that mean something else in a kernel, or that use memory
// unseen by the hooks. The linker's --wrap sends a module's calls of `name` to `__wrap_name`.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include <fmt/format.h>

#include "common/device/emulated/block.h"
#include "common/device/emulated/observer.h"
#include "common/device/emulated/repeats.h"
#include "common/device/emulated/runtime/device.h"

namespace rb::emulated {
namespace {

void* allocate_in_kernel(std::size_t bytes) {
    const std::size_t limit = device_limit(cudaLimitMallocHeapSize);
    const bool fits = bytes <= limit && allocated_bytes(MemoryKind::heap) <= limit - bytes;
    return fits ? allocate(bytes, MemoryKind::heap) : nullptr;
}

void free_in_kernel(const void* pointer) {
    if (pointer == nullptr) return;
    const std::optional<Allocation> found = allocation_at(pointer);
    if (!found || found->kind != MemoryKind::heap || found->memory.start != pointer) {
        fault(was_freed(pointer) ? "memory is freed twice"
                                 : "free or delete got memory that no kernel allocated");
    }
    release(*found);
}

// Returns false for the host's own memory, which the caller must free.
bool has_freed(const void* pointer) {
    if (in_kernel()) {
        free_in_kernel(pointer);
        return true;
    }
    if (!may_be_allocated(pointer)) return false;
    const std::optional<Allocation> found = allocation_at(pointer);
    if (!found) return false;
    if (found->kind == MemoryKind::registered) {
        const std::scoped_lock turn(device_mutex());
        release(*found);
        return false;
    }
    runtime_call([] {
        throw Failure{cudaErrorInvalidValue, "A call frees memory that it cannot free.",
                      "the host's free or delete got memory from CUDA",
                      "Memory from cudaMalloc or cudaMallocManaged needs cudaFree, and pinned "
                      "memory needs cudaFreeHost."};
    });
    return true;
}

void* new_bytes(std::size_t bytes) {
    return in_kernel() ? allocate_in_kernel(bytes) : operator new(bytes);
}

void delete_bytes(void* pointer) {
    if (!has_freed(pointer)) operator delete(pointer);
}

void* move_bytes(void* to, const void* from, std::size_t bytes, const void* code) {
    if (bytes == 0) return to;
    report_access(Access::read, from, bytes, code);
    report_access(Access::write, to, bytes, code);
    return std::memmove(to, from, bytes);
}

}  // namespace

extern "C" {

void* __wrap_malloc(std::size_t bytes) {
    return in_kernel() ? allocate_in_kernel(bytes) : std::malloc(bytes);
}

void __wrap_free(void* pointer) {
    if (!has_freed(pointer)) std::free(pointer);
}

// These are new, new[], delete and delete[], as the linker spells them.
// clang-format off
void* __wrap__Znwm(std::size_t bytes)            { return new_bytes(bytes); }
void* __wrap__Znam(std::size_t bytes)            { return new_bytes(bytes); }
void __wrap__ZdlPv(void* pointer)                { delete_bytes(pointer); }
void __wrap__ZdaPv(void* pointer)                { delete_bytes(pointer); }
void __wrap__ZdlPvm(void* pointer, std::size_t)  { delete_bytes(pointer); }
void __wrap__ZdaPvm(void* pointer, std::size_t)  { delete_bytes(pointer); }
// clang-format on

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
    return move_bytes(to, from, bytes, __builtin_return_address(0));
}

void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
    return move_bytes(to, from, bytes, __builtin_return_address(0));
}

void* __wrap_memset(void* to, int byte, std::size_t bytes) {
    if (bytes > 0) report_access(Access::write, to, bytes, __builtin_return_address(0));
    return std::memset(to, byte, bytes);
}

int __wrap_printf(const char* format, ...) {  // NOLINT(modernize-avoid-variadic-functions)
    if (in_kernel()) ++prints_by_kernels;
    std::va_list arguments;
    va_start(arguments, format);
    const int length = std::vprintf(format, arguments);
    va_end(arguments);
    return length;
}

std::clock_t __wrap_clock() {
    return in_kernel() ? nanoseconds() : std::clock();
}

// A failed assertion is the program's own report, in a GPU's words. It is not one of our findings.
[[noreturn]] void __wrap___assert_fail(const char* condition, const char* file, unsigned line,
                                       const char* function) {
    std::fflush(stdout);
    const std::string thread =
        in_kernel() ? fmt::format("block: [{},{},{}], thread: [{},{},{}] ", blockIdx.x, blockIdx.y,
                                  blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z)
                    : "";
    fmt::print(stderr, "{}:{}: {}: {}Assertion `{}` failed.\n", file, line, function, thread,
               condition);
    if (!in_kernel()) std::abort();
    running_block->abandon_thread(
        {cudaErrorAssert, "", fmt::format("assert({}) failed on line {}", condition, line)});
}

}  // extern "C"

}  // namespace rb::emulated
