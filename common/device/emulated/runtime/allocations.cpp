#include "common/device/emulated/runtime/allocations.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>

#include <unistd.h>

#include "common/device/emulated/observer.h"
#include "common/device/emulated/runtime/call.h"

namespace rb::emulated {
namespace {

// A graded task may not ask the system, so this is known before it starts.
const std::size_t machine_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);

struct Table {
    std::mutex mutex;  // blocks on several cores may use the heap
    std::map<const void*, Allocation> allocations;
    std::map<const void*, void*> owned;  // what calloc returned for each
    std::set<const void*> freed;
    std::map<MemoryKind, std::size_t> bytes;
};

// A program's destructors may free memory, so the table is never destroyed.
Table& table = *new Table;

void count_pages(const Allocation& allocation, int change) {
    const auto& [memory, kind] = allocation;
    const bool is_device_only = kind == MemoryKind::device || kind == MemoryKind::heap;
    const auto start = reinterpret_cast<std::uintptr_t>(memory.start);
    for (auto page = start / page_bytes; page <= (start + memory.size) / page_bytes; ++page) {
        PageUse& use = page_uses[page % page_uses.size()];
        (is_device_only ? use.device_only : use.with_host) += change;
    }
}

void enter(const Allocation& allocation) {
    if (!table.allocations.emplace(allocation.memory.start, allocation).second) return;
    table.freed.erase(allocation.memory.start);
    table.bytes[allocation.kind] += allocation.memory.size;
    count_pages(allocation, +1);
    if (observer != nullptr) observer->allocated(allocation);
}

}  // namespace

std::array<PageUse, 1 << 20> page_uses{};
std::atomic<bool> host_has_not_waited = false;

std::size_t total_device_bytes() {
    return machine_bytes / 2;
}

std::size_t allocated_bytes(MemoryKind kind) {
    const std::scoped_lock lock(table.mutex);
    return table.bytes[kind];
}

void* allocate(std::size_t bytes, MemoryKind kind) {
    // A kernel may make very many small allocations.
    const std::size_t margin = kind == MemoryKind::heap ? 64 : allocation_margin;
    const std::size_t alignment = kind == MemoryKind::heap ? 16 : 256;
    const std::size_t room = bytes + 2 * margin + alignment;
    void* block = runs_whole_program ? std::calloc(room, 1) : std::malloc(room);
    if (block == nullptr) return nullptr;
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(block) % alignment;
    void* start = static_cast<std::byte*>(block) + margin + padding;
    if (!runs_whole_program) {
        std::memset(start, 0xFF, bytes);  // NaN, so that uninitialised reads show
    }

    const std::scoped_lock lock(table.mutex);
    table.owned[start] = block;
    enter({{start, bytes}, kind});
    return start;
}

void adopt(const Allocation& allocation) {
    const std::scoped_lock lock(table.mutex);
    enter(allocation);
}

void watch_host_accesses(Bytes memory) {
    count_pages({memory, MemoryKind::device}, +1);
}

void release(const Allocation& allocation) {
    const void* start = allocation.memory.start;
    const std::scoped_lock lock(table.mutex);
    if (table.allocations.erase(start) == 0) return;
    table.bytes[allocation.kind] -= allocation.memory.size;
    count_pages(allocation, -1);
    if (observer != nullptr) observer->freed(start);
    if (const auto owned = table.owned.extract(start)) {
        std::free(owned.mapped());
        table.freed.insert(start);
    }
}

std::optional<Allocation> allocation_at(const void* address) {
    const std::scoped_lock lock(table.mutex);
    const auto next = table.allocations.upper_bound(address);
    if (next == table.allocations.begin()) return std::nullopt;
    const Allocation& found = std::prev(next)->second;
    // Without a margin, what follows may be other memory of the host's.
    const bool has_margin = table.owned.contains(found.memory.start);
    if (found.memory.offset_of(address) < found.memory.size + (has_margin ? 1 : 0)) return found;
    return std::nullopt;
}

std::vector<Allocation> all_allocations() {
    const std::scoped_lock lock(table.mutex);
    std::vector<Allocation> all;
    all.reserve(table.allocations.size());
    for (const auto& [start, allocation] : table.allocations) {
        all.push_back(allocation);
    }
    return all;
}

bool was_freed(const void* address) {
    const std::scoped_lock lock(table.mutex);
    return table.freed.contains(address);
}

}  // namespace rb::emulated
