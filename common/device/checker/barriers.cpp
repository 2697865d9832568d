#include "common/device/checker/barriers.h"

#include <algorithm>
#include <utility>

namespace rb::checker {

void BarrierWatch::block_begins() {
    waiting_.reset();
    last_barrier_.reset();
    passed_.clear();
    returned_from_.clear();
    returned_early_.reset();
}

std::optional<Actor> BarrierWatch::reached(Actor actor, int line) {
    if (waiting_) {
        // A function with a barrier has another barrier for each line that calls it.
        const bool is_same =
            line == waiting_line_ && (actor.site == waiting_->site ||
                                      info_.lines_to(actor.site) == info_.lines_to(waiting_->site));
        return is_same ? std::nullopt : waiting_;
    }
    waiting_ = actor;
    waiting_line_ = line;
    return std::nullopt;
}

void BarrierWatch::returned(Actor actor) {
    returned_from_.try_emplace(actor.site, actor.thread);
}

std::optional<std::pair<Actor, Actor>> BarrierWatch::opens() {
    const Actor waiting = std::exchange(waiting_, std::nullopt).value_or(Actor{});
    const std::optional<Site> previous = std::exchange(last_barrier_, waiting.site);
    passed_.insert(waiting.site);
    for (const auto& [site, thread] : std::exchange(returned_from_, {})) {
        if (!returned_early_) returned_early_ = {thread, waiting.site};
        if (site == 0) continue;
        // If the others got here in a new iteration of a loop, code further down need not come
        // after this barrier.
        const std::vector<SourceLine>& barrier = info_.lines_to(waiting.site);
        const bool lay_ahead = !previous || info_.lines_to(*previous) < barrier;
        if (lay_ahead && !barrier.empty() && barrier < info_.lines_to(site)) {
            return std::pair(waiting, Actor{thread, site});
        }
    }
    return std::nullopt;
}

std::optional<int> BarrierWatch::line_between(Site first, Site second) const {
    const auto [above, below] = std::minmax(info_.lines_to(first), info_.lines_to(second));
    for (const Site barrier : passed_) {
        const std::vector<SourceLine>& lines = info_.lines_to(barrier);
        if (!above.empty() && above < lines && lines < below) return lines.back().line;
    }
    return std::nullopt;
}

}  // namespace rb::checker
