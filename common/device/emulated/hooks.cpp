// With -fsanitize=thread, the compiler puts a call before every access to memory, and with
// -fsanitize=bounds, one at every bad index into an array; likewise for a misaligned pointer and a missing
// return. It expects its own libraries to define
// these functions. We define them here, and pass the calls on to the observer.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>

#include "common/device/emulated/block.h"
#include "common/device/emulated/observer.h"

namespace rb::emulated {
namespace {

// Thrust's algorithms run on the host here, and make most of its accesses to device memory. This
// remembers the code that the observer has excused, so that they stay fast.
[[gnu::noinline]] void report_host_access(Access access, const void* address, const void* code) {
    [[gnu::tls_model("initial-exec")]] static thread_local std::array<const void*, 61> excused;
    const void*& slot = excused[reinterpret_cast<std::uintptr_t>(code) % excused.size()];
    if (slot == code || observer == nullptr) return;
    const std::scoped_lock turn(device_mutex());
    if (observer->accessed_by_host(access, address, code)) slot = code;
}

void report(Access access, const void* address, std::size_t size, const void* code) {
    if (block_observer != nullptr) return block_observer->accessed(access, {address, size}, code);
    if (running_block == nullptr && may_be_closed_to_host(address)) {
        report_host_access(access, address, code);
    }
}

// The compiler's descriptions of a type, and of the expressions that it checks.
struct TypeDescriptor {
    std::uint16_t kind;
    std::uint16_t info;  // of an integer: twice the logarithm of its bits, plus 1 if it is signed
    char name[1];        // continues past the end of the struct
};

struct Location {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
};

struct PointerDescriptor {
    Location location;
    const TypeDescriptor* type;
    std::uint8_t log_alignment;
};

struct IndexDescriptor {
    Location location;
    const TypeDescriptor* array;
    const TypeDescriptor* index;
};

std::int64_t value_of(const TypeDescriptor& type, std::uint64_t bits) {
    const int unused_bits = type.info % 2 == 1 ? 64 - (1 << type.info / 2) : 0;
    return static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
}

}  // namespace

void report_access(Access access, const void* address, std::size_t size, const void* code) {
    report(access, address, size, code);
}

#define RENDERBOOK_CALLER __builtin_return_address(0)

#define RENDERBOOK_PLAIN_HOOKS(size)                             \
    void __tsan_read##size(void* address) {                      \
        report(Access::read, address, size, RENDERBOOK_CALLER);  \
    }                                                            \
    void __tsan_write##size(void* address) {                     \
        report(Access::write, address, size, RENDERBOOK_CALLER); \
    }

// The hook of an atomic operation replaces it, so it has to do the work as well.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define RENDERBOOK_UPDATE_HOOK(bits, T, name, operation)               \
    T __tsan_atomic##bits##_##name(T* address, T value, int) {         \
        report(Access::atomic, address, sizeof(T), RENDERBOOK_CALLER); \
        return operation(address, value, __ATOMIC_SEQ_CST);            \
    }

#define RENDERBOOK_SWAP_HOOK(bits, T, name)                                                   \
    bool __tsan_atomic##bits##_##name(T* address, T* expected, T value, int, int) {           \
        report(Access::atomic, address, sizeof(T), RENDERBOOK_CALLER);                        \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                                 \
    }

#define RENDERBOOK_ATOMIC_HOOKS(bits, T)                               \
    T __tsan_atomic##bits##_load(T* address, int) {                    \
        report(Access::atomic, address, sizeof(T), RENDERBOOK_CALLER); \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);             \
    }                                                                  \
    void __tsan_atomic##bits##_store(T* address, T value, int) {       \
        report(Access::atomic, address, sizeof(T), RENDERBOOK_CALLER); \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);            \
    }                                                                  \
    RENDERBOOK_UPDATE_HOOK(bits, T, exchange, __atomic_exchange_n)     \
    RENDERBOOK_UPDATE_HOOK(bits, T, fetch_add, __atomic_fetch_add)     \
    RENDERBOOK_UPDATE_HOOK(bits, T, fetch_sub, __atomic_fetch_sub)     \
    RENDERBOOK_UPDATE_HOOK(bits, T, fetch_and, __atomic_fetch_and)     \
    RENDERBOOK_UPDATE_HOOK(bits, T, fetch_or, __atomic_fetch_or)       \
    RENDERBOOK_UPDATE_HOOK(bits, T, fetch_xor, __atomic_fetch_xor)     \
    RENDERBOOK_SWAP_HOOK(bits, T, compare_exchange_weak)               \
    RENDERBOOK_SWAP_HOOK(bits, T, compare_exchange_strong)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

RENDERBOOK_PLAIN_HOOKS(1)
RENDERBOOK_PLAIN_HOOKS(2)
RENDERBOOK_PLAIN_HOOKS(4)
RENDERBOOK_PLAIN_HOOKS(8)
RENDERBOOK_PLAIN_HOOKS(16)

RENDERBOOK_ATOMIC_HOOKS(8, std::uint8_t)
RENDERBOOK_ATOMIC_HOOKS(16, std::uint16_t)
RENDERBOOK_ATOMIC_HOOKS(32, std::uint32_t)
RENDERBOOK_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_read_range(void* address, long size) {
    report(Access::read, address, size, RENDERBOOK_CALLER);
}

void __tsan_write_range(void* address, long size) {
    report(Access::write, address, size, RENDERBOOK_CALLER);
}

void __tsan_atomic_thread_fence(int /*order*/) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (block_observer != nullptr) block_observer->fenced();
}

void __tsan_func_entry(void* caller) {
    if (block_observer != nullptr) block_observer->call_begins(caller);
}

void __tsan_func_exit(void* /*unused*/) {
    if (block_observer != nullptr) block_observer->call_ends();
}

void __tsan_init() {}
void __tsan_atomic_signal_fence(int /*order*/) {}

void __tsan_vptr_update(void* address, void* table) {
    if (block_observer != nullptr) report(Access::write, address, sizeof table, RENDERBOOK_CALLER);
    if (observer != nullptr) observer->object_constructed(table);
}

void __ubsan_handle_out_of_bounds(void* descriptor, void* index_bits) {
    if (!in_kernel()) return;
    const auto& use = *static_cast<const IndexDescriptor*>(descriptor);
    const std::int64_t index = value_of(*use.index, reinterpret_cast<std::uint64_t>(index_bits));
    const char* type = use.array->name;
    if (block_observer != nullptr) block_observer->array_overrun(type, index, RENDERBOOK_CALLER);
    fault(fmt::format("index {} is outside an array of type {} on line {}", index, type,
                      use.location.line),
          cudaErrorIllegalAddress);
}

void __ubsan_handle_type_mismatch_v1(void* descriptor, void* /*pointer*/) {
    if (!in_kernel()) return;
    const auto& use = *static_cast<const PointerDescriptor*>(descriptor);
    const int alignment = 1 << use.log_alignment;
    fault(
        fmt::format("the address of a {} is not a multiple of {}", use.type->name, alignment),
        cudaErrorMisalignedAddress,
        "A GPU can only load and store a value that is aligned. Check the offset before the cast.");
}

void __ubsan_handle_divrem_overflow(void* /*descriptor*/, void* /*dividend*/, void* /*divisor*/) {
    if (in_kernel()) fault_for_division_by_zero();
}

void __ubsan_handle_float_cast_overflow(void* /*descriptor*/, void* /*value*/) {
    if (block_observer != nullptr) block_observer->cast_overflows(RENDERBOOK_CALLER);
}

void __ubsan_handle_missing_return(void* descriptor) {
    constexpr const char* reason = "a function ends without returning its value";
    if (in_kernel()) fault(reason);
    const auto& function = *static_cast<const Location*>(descriptor);
    std::fflush(stdout);
    fmt::print(stderr, "{}:{}: {}\n", function.file, function.line, reason);
    std::_Exit(1);
}

}  // extern "C"

}  // namespace rb::emulated
