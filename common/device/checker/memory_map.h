// The memory that a kernel may use, and for each word of it, who used it last.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/device/checker/kernel_checks.h"
#include "common/device/checker/loaded_module.h"
#include "common/device/checker/ordering.h"
#include "common/device/checker/visits.h"
#include "common/device/emulated/observer.h"
#include "common/system/sparse_array.h"

namespace rb::checker {

using emulated::Access;
using emulated::LaunchShape;

constexpr std::size_t word_bytes = 4;

// Each word that a launch uses has one or more of these, so they are kept small.
struct Use {
    Stamp stamp;
    Site site : 26 = 0;
    Access access : 2 = Access::read;
    std::uint8_t bytes : 4 = 0;  // a bit for each byte of the word
};

// The last uses of each word, in this launch. Two reads are enough: if they are by different threads,
// any writer differs from at least one of them.
struct History {
    SparseArray<Use> writes;
    SparseArray<Use> atomics;
    std::array<SparseArray<Use>, 2> reads;
};

enum class Space : std::uint8_t {
    global,
    shared,
    local,       // a thread's own, which needs no region
    parameters,  // arguments and built-in variables, which are read-only and cannot race
    guard,       // says whether the host has run a __shared__ variable's constructors
};

// When host code may use a region.
enum class HostMay : std::uint8_t {
    never,
    after_waiting,  // for the kernels that write it: managed and pinned memory
    always,         // the module's own variables
};

struct Region {
    Bytes memory;
    Space space;
    std::string name{};
    std::size_t element_bytes = 0;  // 0 if it is not known
    bool is_output = false;
    std::optional<LaunchShape> last_writer{};
    SparseArray<bool> written{};  // for each word
    History history{};
    SparseArray<Visits> visits{};  // for each element, if their size is known
    HostMay host_access = HostMay::never;

    std::uintptr_t start() const { return reinterpret_cast<std::uintptr_t>(memory.start); }
    std::uintptr_t end() const { return start() + memory.size; }
    bool holds(std::uintptr_t address) const { return address - start() < memory.size; }

    std::size_t word_at(std::uintptr_t address) const {
        return address / word_bytes - start() / word_bytes;
    }

    void count_visits(Bytes access, Visitor visitor, Site site) {
        if (element_bytes == 0) return;
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(access.start) - start();
        std::size_t element = offset / element_bytes;
        visits[element].add(visitor, site, (offset - element * element_bytes) / word_bytes);
        while (++element * element_bytes < offset + access.size) {  // a wide access has several
            visits[element].add(visitor, site, 0);
        }
    }

    std::vector<ElementUse> uses() const;

    // Such as "hits[7]".
    std::string name_of(std::uintptr_t address) const;
};

class MemoryMap {
public:
    void add(Region region);
    void remove(const void* start);

    void for_each(const auto& visit) {
        for (auto& [start, region] : regions_) {
            visit(region);
        }
    }

    // No later access can race with one of this launch.
    void launch_ends();

    // The region that starts exactly there, even if it is empty.
    Region* starting_at(const void* start);

    Region* holding(std::uintptr_t address) {
        for (Region* region : recent_) {
            if (region != nullptr && region->holds(address)) return region;
        }
        return search(address);
    }

    // The global or shared region that lies closest to an address outside all regions, if one is
    // near.
    const Region* near(std::uintptr_t address) const;

private:
    Region* search(std::uintptr_t address);

    std::map<std::uintptr_t, Region> regions_;
    std::array<Region*, 8> recent_{};
};

}  // namespace rb::checker
