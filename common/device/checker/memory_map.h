// The memory that a kernel may use, and for each word of it, who used it last.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/device/checker/loaded_module.h"
#include "common/device/checker/ordering.h"
#include "common/device/emulated/observer.h"

namespace rb::checker {

using emulated::Access;
using emulated::LaunchShape;

constexpr std::size_t word_bytes = 4;
constexpr std::size_t most_watched_words = 1 << 18;

struct Use {
    Stamp stamp;
    Site site = 0;
    Access access = Access::read;
    std::uint8_t bytes = 0;  // a bit for each byte of the word
};

// Two reads are enough: if they are by different threads, any writer is not one of them.
struct WordHistory {
    Use write;
    Use atomic;
    std::array<Use, 2> reads;
};

enum class Space : std::uint8_t {
    global,
    shared,
    local,       // a thread's own, which needs no region
    parameters,  // arguments and built-in variables, which are read and never raced for
    guard,       // says whether the host has run a __shared__ variable's constructors
};

struct Region {
    Bytes memory;
    Space space;
    std::string name{};
    std::size_t element_bytes = 0;  // 0 if it is not known
    bool is_output = false;
    std::optional<LaunchShape> last_writer{};
    std::vector<bool> written{};  // for each word, or empty until the first use
    std::vector<WordHistory> history{};

    std::uintptr_t start() const { return reinterpret_cast<std::uintptr_t>(memory.start); }
    std::uintptr_t end() const { return start() + memory.size; }
    bool holds(std::uintptr_t address) const { return address - start() < memory.size; }

    std::size_t word_at(std::uintptr_t address) const {
        return address / word_bytes - start() / word_bytes;
    }

    // Made at the first use, as most of a module's constants never have one. It is 16 times the size of
    // its word, so only the first of them have any, and races are not seen further on.
    WordHistory* history_of(std::size_t word) {
        if (written.empty()) {
            written.resize(memory.size / word_bytes + 2);
            history.assign(std::min(written.size(), most_watched_words), {});
        }
        return word < history.size() ? &history[word] : nullptr;
    }

    // Such as "hits[7]".
    std::string name_of(std::uintptr_t address) const;
};

class MemoryMap {
public:
    void add(Region region);
    void remove(const void* start);

    // The region that starts exactly there, even if it is empty.
    Region* starting_at(const void* start);

    Region* holding(std::uintptr_t address) {
        for (Region* region : recent_) {
            if (region != nullptr && region->holds(address)) return region;
        }
        return search(address);
    }

    // The global or shared region that an address in none has just missed.
    const Region* near(std::uintptr_t address) const;

private:
    Region* search(std::uintptr_t address);

    std::map<std::uintptr_t, Region> regions_;
    std::array<Region*, 4> recent_{};
};

}  // namespace rb::checker
