// The table of all memory that the device can reach. It all lies in the host's address space, so
// only this table can tell a device pointer from a host pointer.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

enum class MemoryKind : std::uint8_t {
    device,      // from cudaMalloc
    managed,     // from cudaMallocManaged
    pinned,      // from cudaMallocHost
    heap,        // from malloc or new in a kernel
    registered,  // the host's own, after cudaHostRegister
    variable,    // a __managed__ variable, or one whose address cudaGetSymbolAddress has given
};

struct Allocation {
    Bytes memory;
    MemoryKind kind;
};

// Each allocation has this much unused memory on either side, so that an access a little outside
// it cannot be mistaken for an access to another allocation.
constexpr std::size_t allocation_margin = 4096;

// Half of the machine's memory.
std::size_t total_device_bytes();

std::size_t allocated_bytes(MemoryKind kind);

// Returns nullptr if the host has no room.
void* allocate(std::size_t bytes, MemoryKind kind);

// Enters memory that somebody else owns.
void adopt(const Allocation& allocation);

// Makes the hooks report the host's accesses to this memory, as they do for device memory.
void watch_host_accesses(Bytes memory);

// Removes it from the table, and frees it unless it was adopted.
void release(const Allocation& allocation);

// The allocation that an address lies in, or at the very end of.
std::optional<Allocation> allocation_at(const void* address);

std::vector<Allocation> all_allocations();

// Whether an allocation started here, and none has since.
bool was_freed(const void* address);

// Host code is checked on every access, so it needs a faster test than allocation_at. This counts
// the allocations on each page. Pages that lie a multiple of 4 GB apart share a counter.
struct PageUse {
    std::uint16_t device_only;
    std::uint16_t with_host;
};
extern std::array<PageUse, 1 << 20> page_uses;
constexpr std::size_t page_bytes = 4096;

// Whether a kernel has been launched since the host last waited for the device.
extern std::atomic<bool> host_has_not_waited;

inline PageUse page_use_at(const void* address) {
    return page_uses[reinterpret_cast<std::uintptr_t>(address) / page_bytes % page_uses.size()];
}

inline bool may_be_allocated(const void* address) {
    const PageUse use = page_use_at(address);
    return use.device_only > 0 || use.with_host > 0;
}

inline bool may_be_closed_to_host(const void* address) {
    const PageUse use = page_use_at(address);
    return use.device_only > 0 || (use.with_host > 0 && host_has_not_waited);
}

}  // namespace rb::emulated
