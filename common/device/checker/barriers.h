// Finds threads that skip a barrier of their block.
//
// Returning early is not a mistake in itself: a barrier waits only for threads that are still alive.
// A thread skips a barrier if it waits at another, or if it runs code that comes after it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "common/device/checker/findings.h"

namespace rb::checker {

class BarrierWatch {
public:
    explicit BarrierWatch(DebugInfo& info) : info_(info) {}

    void block_begins();

    // Returns a thread that waits at another barrier, if there is one.
    std::optional<Actor> reached(Actor actor, int line);

    // `actor.site` is the thread's last use of memory since the last barrier, or 0.
    void returned(Actor actor);

    // Returns a thread that waited at this barrier and one that went past it, if any did.
    std::optional<std::pair<Actor, Actor>> opens();

    int waiting_line() const { return waiting_line_; }

    // The line of a barrier that the block has passed, and that stands between two places.
    std::optional<int> line_between(Site first, Site second) const;

    // The first thread of the block that had returned before a barrier, at that barrier.
    std::optional<Actor> returned_early() const { return returned_early_; }

private:
    DebugInfo& info_;
    std::optional<Actor> waiting_;
    int waiting_line_ = 0;
    std::optional<Site> last_barrier_;
    std::set<Site> passed_;
    std::map<Site, std::uint32_t> returned_from_;  // a thread for each last site
    std::optional<Actor> returned_early_;
};

}  // namespace rb::checker
