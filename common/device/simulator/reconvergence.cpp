#include "common/device/simulator/reconvergence.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rb::simulator {
namespace {

using Code = std::vector<Instruction>;
using Graph = std::vector<std::vector<int>>;

// Lanes that jump to a `ret` simply end, so the other lanes need not wait for them.
void end_lanes_early(Code& code) {
    for (Instruction& instruction : code) {
        if (instruction.kind != Kind::branch) continue;
        const Instruction& target = code[instruction.target];
        if (target.kind == Kind::leave && !target.is_guarded()) instruction.kind = Kind::leave;
    }
}

// For each instruction, those that can come next. code.size() stands for the function's end.
Graph successors_in(const Code& code) {
    const int end = code.size();
    Graph successors(end + 1);
    for (int at = 0; at < end; ++at) {
        const Kind kind = code[at].kind;
        if (kind == Kind::branch) successors[at].push_back(code[at].target);
        if (code[at].is_guarded() || (kind != Kind::branch && kind != Kind::leave)) {
            successors[at].push_back(at + 1);
        } else if (kind == Kind::leave) {
            successors[at].push_back(end);
        }
    }
    return successors;
}

std::set<int> reachable_from(int start, const Graph& successors) {
    std::set<int> found{start};
    for (std::vector<int> waiting{start}; !waiting.empty();) {
        const int at = waiting.back();
        waiting.pop_back();
        std::ranges::copy_if(successors[at], std::back_inserter(waiting),
                             [&](int next) { return found.insert(next).second; });
    }
    return found;
}

// If a function ends with a loop, lanes leave that only by ending, and no path leads on to the end. This
// adds one from the loop's start, where the lanes meet in each round.
void connect_last_loops(const Code& code, Graph& successors) {
    const int end = code.size();
    std::vector<std::set<int>> dead_ends;
    for (int at = 0; at < end; ++at) {
        if (code[at].kind != Kind::leave) continue;
        std::set<int> ahead = reachable_from(at, successors);
        if (!ahead.contains(end)) dead_ends.push_back(std::move(ahead));
    }
    // The smallest are the loops themselves, and the others lead into those.
    std::ranges::sort(dead_ends, {}, &std::set<int>::size);
    std::set<int> starts;
    for (const std::set<int>& loop : dead_ends) {
        const auto is_in_loop = [&](int at) { return loop.contains(at); };
        if (std::ranges::any_of(starts, is_in_loop)) continue;
        int start = *loop.begin();
        for (int at = 0; at < end; ++at) {
            const auto entry = std::ranges::find_if(successors[at], is_in_loop);
            if (!is_in_loop(at) && entry != successors[at].end()) start = *entry;
        }
        starts.insert(start);
        successors[start].push_back(end);
    }
}

// The instructions from which the end can be reached, each after all that it is found through.
std::vector<int> postorder_from_end(const Graph& successors) {
    const int end = std::ssize(successors) - 1;
    Graph unvisited(end + 1);  // of each one's predecessors
    for (int at = 0; at < end; ++at) {
        for (const int next : successors[at]) {
            unvisited[next].push_back(at);
        }
    }
    std::vector<int> order;
    std::vector<bool> is_seen(end + 1);
    for (std::vector<int> path{end}; !path.empty();) {
        std::vector<int>& before = unvisited[path.back()];
        if (before.empty()) {
            order.push_back(path.back());
            path.pop_back();
            continue;
        }
        if (!is_seen[before.back()]) path.push_back(before.back());
        is_seen[before.back()] = true;
        before.pop_back();
    }
    return order;
}

}  // namespace

// This is the iterative algorithm of Cooper, Harvey and Kennedy.
void find_reconvergence(Code& code) {
    end_lanes_early(code);
    const int end = code.size();
    Graph successors = successors_in(code);
    connect_last_loops(code, successors);
    const std::vector<int> order = postorder_from_end(successors);
    std::vector<int> rank(end + 1);
    for (int i = 0; i < std::ssize(order); ++i) {
        rank[order[i]] = i;
    }
    constexpr int unknown = -1;
    std::vector<int> dominator(end + 1, unknown);
    dominator[end] = end;
    const auto first_in_common = [&](int a, int b) {
        while (a != b) {
            int& earlier = rank[a] < rank[b] ? a : b;
            earlier = dominator[earlier];
        }
        return a;
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (auto at = order.rbegin() + 1; at != order.rend(); ++at) {
            int common = unknown;
            for (const int next : successors[*at]) {
                if (dominator[next] != unknown) {
                    common = common == unknown ? next : first_in_common(common, next);
                }
            }
            has_changed = std::exchange(dominator[*at], common) != common || has_changed;
        }
    }
    for (int at = 0; at < end; ++at) {
        code[at].reconvergence = dominator[at] == unknown ? end : dominator[at];
    }
}

}  // namespace rb::simulator
