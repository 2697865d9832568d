// Finds data races: two accesses to one word that nothing puts in order. Threads run one at a time,
// so the two never overlap here. But the word's history shows, on every run, that they could.
//
// Two kinds of race are harmless and common, and are allowed:
//  - a write that leaves the value as it was, as when many threads set one flag;
//  - a peek: a plain read that decides whether to use an atomic, as in an early depth test.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "common/device/checker/memory_map.h"

namespace rb::checker {

struct Race {
    const Region* region;
    std::uintptr_t address;
    Use earlier;
    Use later;

    bool has_two_writers() const {
        return earlier.access != Access::read && later.access != Access::read;
    }
};

class RaceFinder {
public:
    explicit RaceFinder(const Ordering& ordering) : ordering_(ordering) {}

    // Call this before the access happens. Returns whether any of its bytes had been written.
    bool record(Region& region, Bytes memory, Access access, unsigned thread, Site site);

    // Judges the running thread's writes, whose values are known by now.
    void thread_stops();

    std::optional<Race> take_race() { return std::exchange(race_, std::nullopt); }

    // A read that raced with an atomic and was not a peek. That is known only at a launch's end.
    std::optional<Race> take_race_with_atomic();

    // For a region that is about to be removed.
    void forget(const Region* region);

private:
    struct UnjudgedWrite {
        Race race;
        std::array<std::byte, word_bytes> old_value;
    };

    // One word of the access that is being recorded.
    struct Step {
        Region& region;
        std::uintptr_t address;
        std::size_t word;
        Use use;
        unsigned thread;
    };

    void read(const Step& step);
    void write(const Step& step);
    void atomic(const Step& step);

    bool conflicts(const Step& step, const Use& earlier) const;
    void found(const Race& race);

    const Ordering& ordering_;
    std::optional<Race> race_;
    std::vector<UnjudgedWrite> unjudged_;
    std::map<Site, Race> reads_against_atomics_;
    std::set<Site> peeks_;
};

}  // namespace rb::checker
