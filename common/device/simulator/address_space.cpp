#include "common/device/simulator/address_space.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/device/emulated/runtime/allocations.h"
#include "common/device/simulator/cannot_simulate.h"

namespace rb::simulator {

GlobalMemory::~GlobalMemory() {
    for (const SavedSector& sector : saved_) {
        std::memcpy(pointer_to(sector.address), sector.bytes.data(), sector.size);
    }
}

void GlobalMemory::save_sector_at(std::uint64_t address) {
    Buffer& buffer = buffer_at(address, 1);
    if (std::exchange(buffer.sector_at(address).is_saved, true)) return;
    const std::uint64_t start = address / sector_bytes * sector_bytes;
    const std::uint64_t first = std::max(start, buffer.start);
    const std::size_t size = std::min(start + sector_bytes, buffer.start + buffer.size) - first;
    std::memcpy(saved_.emplace_back(SavedSector{first, size, {}}).bytes.data(), pointer_to(first),
                size);
}

std::uint64_t GlobalMemory::allocate(std::size_t bytes) {
    constexpr std::size_t heap_bytes = std::size_t{8} << 20;  // as on a GPU
    if (heap_.empty()) {
        heap_.resize(heap_bytes / line_bytes);
        others_.push_back({heap_.data(), heap_bytes});
    }
    if (bytes > heap_bytes - used_heap_bytes_) throw CannotSimulate("it allocates more than 8 MB");
    const std::size_t offset =
        std::exchange(used_heap_bytes_, used_heap_bytes_ + (bytes + 15) / 16 * 16);
    return reinterpret_cast<std::uint64_t>(heap_.data()) + offset;
}

Buffer& GlobalMemory::find(std::uint64_t address, int bytes) {
    const auto next = buffers_.upper_bound(address);
    if (next != buffers_.begin() && std::prev(next)->second.holds(address, bytes)) {
        return std::prev(next)->second;
    }
    std::vector<emulated::Bytes> candidates = others_;
    if (const auto allocation = emulated::allocation_at(pointer_to(address))) {
        candidates.push_back(allocation->memory);
    }
    for (const emulated::Bytes memory : candidates) {
        Buffer buffer{reinterpret_cast<std::uint64_t>(memory.start), memory.size};
        if (buffer.holds(address, bytes)) {
            return buffers_.insert_or_assign(buffer.start, std::move(buffer)).first->second;
        }
    }
    throw CannotSimulate("it uses an address that is not in device memory");
}

}  // namespace rb::simulator
