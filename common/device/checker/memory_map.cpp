#include "common/device/checker/memory_map.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::checker {

std::string Region::name_of(std::uintptr_t address) const {
    return element_bytes == 0 ? name
                              : fmt::format("{}[{}]", name, (address - start()) / element_bytes);
}

std::vector<ElementUse> Region::uses() const {
    std::vector<ElementUse> uses;
    for (std::uintptr_t element = start(); element < end(); element += element_bytes) {
        const Visits& so_far = visits.get(uses.size());
        ElementUse& use = uses.emplace_back(
            ElementUse{so_far.count, so_far.visitor.thread, so_far.visitor.launch, false});
        for (std::size_t offset = 0; offset < element_bytes; offset += word_bytes) {
            use.is_written = use.is_written || written.get(word_at(element + offset));
        }
    }
    return uses;
}

void MemoryMap::add(Region region) {
    const std::uintptr_t start = region.start();
    regions_.insert_or_assign(start, std::move(region));
}

void MemoryMap::remove(const void* start) {
    regions_.erase(reinterpret_cast<std::uintptr_t>(start));
    recent_ = {};
}

void MemoryMap::launch_ends() {
    for_each([](Region& region) { region.history = {}; });
}

Region* MemoryMap::starting_at(const void* start) {
    const auto found = regions_.find(reinterpret_cast<std::uintptr_t>(start));
    return found == regions_.end() ? nullptr : &found->second;
}

Region* MemoryMap::search(std::uintptr_t address) {
    const auto next = regions_.upper_bound(address);
    if (next == regions_.begin() || !std::prev(next)->second.holds(address)) return nullptr;
    std::ranges::rotate(recent_, recent_.end() - 1);
    return recent_[0] = &std::prev(next)->second;
}

const Region* MemoryMap::near(std::uintptr_t address) const {
    const Region* nearest = nullptr;
    std::uintptr_t least_gap = emulated::allocation_margin;
    for (const auto& [start, region] : regions_) {
        const std::uintptr_t gap = address < start ? start - address : address - region.end();
        const bool is_data = region.space == Space::global || region.space == Space::shared;
        if (is_data && gap < least_gap) {
            least_gap = gap;
            nearest = &region;
        }
    }
    return nearest;
}

}  // namespace rb::checker
