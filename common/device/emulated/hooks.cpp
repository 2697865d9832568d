// With -fsanitize=thread, the compiler puts a call before every access to memory, and with
// -fsanitize=bounds, one at every bad index into an array. It expects its own libraries to define
// these functions. We define them here, and pass the calls on to the observer.
#include <fmt/format.h>

#include "common/device/emulated/observer.h"
#include "common/system/text.h"

namespace rb::emulated {
namespace {

bool is_observed() {
    return observer != nullptr && in_kernel();
}

void report(Access access, const void* address, std::size_t size, const void* code) {
    if (observer == nullptr) return;
    if (in_kernel()) return observer->accessed(access, {address, size}, code);
    observer->accessed_by_host(access, address, code);
}

// The compiler's descriptions of a type and of an indexing expression.
struct TypeDescriptor {
    std::uint16_t kind;
    std::uint16_t info;  // of an integer: twice the logarithm of its bits, plus 1 if it is signed
    char name[1];        // continues past the end of the struct
};

struct IndexDescriptor {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const TypeDescriptor* array;
    const TypeDescriptor* index;
};

std::int64_t value_of(const TypeDescriptor& type, std::uint64_t bits) {
    const int unused_bits = type.info % 2 == 1 ? 64 - (1 << type.info / 2) : 0;
    return static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
}

}  // namespace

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
    if (is_observed()) observer->fenced();
}

void __tsan_func_entry(void* caller) {
    if (is_observed()) observer->call_begins(caller);
}

void __tsan_func_exit(void* /*unused*/) {
    if (is_observed()) observer->call_ends();
}

void __tsan_init() {}
void __tsan_vptr_update(void* /*address*/, void* /*table*/) {}

void __ubsan_handle_out_of_bounds(void* descriptor, void* index_bits) {
    if (!in_kernel()) return;
    const auto& use = *static_cast<const IndexDescriptor*>(descriptor);
    const std::int64_t index = value_of(*use.index, reinterpret_cast<std::uint64_t>(index_bits));
    const char* type = use.array->name;
    if (observer != nullptr) observer->array_overrun(type, index, RENDERBOOK_CALLER);
    fault(fmt::format("index {} is outside an array of type {} on line {}", index, type, use.line));
}

}  // extern "C"

}  // namespace rb::emulated
