#include "common/device/checker/races.h"

namespace rb::checker {
namespace {

// The bytes of a word that a use covers, and zeros for the others.
std::array<std::byte, word_bytes> value_of(const Region& region, std::uintptr_t address,
                                           const Use& use) {
    const auto* start = static_cast<const std::byte*>(region.memory.start);
    const std::uintptr_t word = address - address % word_bytes;
    std::array<std::byte, word_bytes> value{};
    for (std::size_t i = 0; i < word_bytes; ++i) {
        if ((use.bytes >> i & 1) != 0) value[i] = start[word + i - region.start()];
    }
    return value;
}

}  // namespace

bool RaceFinder::record(Region& region, Bytes memory, Access access, unsigned thread, Site site) {
    const auto start = reinterpret_cast<std::uintptr_t>(memory.start);
    const std::uintptr_t end = start + memory.size;
    bool was_written = false;
    for (std::uintptr_t address = start; address < end;) {
        const std::size_t first = address % word_bytes;
        const std::size_t count = std::min(word_bytes - first, end - address);
        const auto bytes = static_cast<std::uint8_t>(((1 << count) - 1) << first);
        const std::size_t word = region.word_at(address);
        const Step step{
            region, address, word, {ordering_.now(thread), site, access, bytes}, thread};
        if (access == Access::read) read(step);
        if (access == Access::write) write(step);
        if (access == Access::atomic) atomic(step);
        was_written = was_written || region.written.get(word);
        if (access != Access::read) region.written[word] = true;
        address += count;
    }
    return was_written;
}

inline bool RaceFinder::conflicts(const Step& step, const Use& earlier) const {
    return (earlier.bytes & step.use.bytes) != 0 &&
           !ordering_.happens_before(earlier.stamp, step.thread);
}

inline void RaceFinder::read(const Step& step) {
    History& history = step.region.history;
    const Use& last_write = history.writes.get(step.word);
    const Use& last_atomic = history.atomics.get(step.word);
    if (conflicts(step, last_write)) found({&step.region, step.address, last_write, step.use});
    if (conflicts(step, last_atomic)) {
        reads_against_atomics_.try_emplace(step.use.site,
                                           Race{&step.region, step.address, last_atomic, step.use});
    }
    const bool replaces_first =
        ordering_.happens_before(history.reads[0].get(step.word).stamp, step.thread);
    history.reads[replaces_first ? 0 : 1][step.word] = step.use;
}

void RaceFinder::write(const Step& step) {
    History& history = step.region.history;
    Use& last_write = history.writes[step.word];
    const Use& last_atomic = history.atomics.get(step.word);
    const std::array reads{history.reads[0].get(step.word), history.reads[1].get(step.word)};
    for (const Use& earlier : {last_write, last_atomic, reads[0], reads[1]}) {
        if (!conflicts(step, earlier)) continue;
        if (earlier.access == Access::atomic &&
            ordering_.is_earlier_ticket(earlier.stamp, step.thread)) {
            continue;
        }
        unjudged_.push_back({{&step.region, step.address, earlier, step.use},
                             value_of(step.region, step.address, step.use)});
        break;
    }
    last_write = step.use;
}

void RaceFinder::atomic(const Step& step) {
    History& history = step.region.history;
    const Use& last_write = history.writes.get(step.word);
    Use& last_atomic = history.atomics[step.word];
    const std::array reads{history.reads[0].get(step.word), history.reads[1].get(step.word)};
    if (conflicts(step, last_write)) found({&step.region, step.address, last_write, step.use});
    for (const Use& earlier : reads) {
        if (conflicts(step, earlier)) {
            reads_against_atomics_.try_emplace(earlier.site,
                                               Race{&step.region, step.address, earlier, step.use});
        }
        const bool is_own = earlier.stamp.thread == step.use.stamp.thread;
        if (is_own && ordering_.is_since_barrier(earlier.stamp)) peeks_.insert(earlier.site);
    }
    if (ordering_.happens_before(last_atomic.stamp, step.thread)) last_atomic = step.use;
}

void RaceFinder::thread_stops() {
    for (const auto& [race, old_value] : unjudged_) {
        if (value_of(*race.region, race.address, race.later) != old_value) found(race);
    }
    unjudged_.clear();
}

// The first race is kept. But `count += 1` first shows up as a read, and a race between two writers
// is more informative.
void RaceFinder::found(const Race& race) {
    const bool says_more = race_ && race_->region == race.region && race.has_two_writers() &&
                           !race_->has_two_writers();
    if (!race_ || says_more) race_ = race;
}

void RaceFinder::forget(const Region* region) {
    std::erase_if(reads_against_atomics_,
                  [&](const auto& entry) { return entry.second.region == region; });
}

std::optional<Race> RaceFinder::take_race_with_atomic() {
    std::optional<Race> first;
    for (const auto& [site, race] : reads_against_atomics_) {
        if (!first && !peeks_.contains(site)) first = race;
    }
    reads_against_atomics_.clear();
    return first;
}

}  // namespace rb::checker
