#include "common/device/simulator/assembler.h"

#include <algorithm>
#include <utility>

namespace rb::simulator {
namespace {

using Code = std::vector<Instruction>;

bool is_guarded(const Instruction& instruction) {
    return instruction.guard >= 0;
}

// Lanes that jump to a `ret` simply end, so the other lanes need not wait for them.
void end_lanes_early(Code& code) {
    for (Instruction& instruction : code) {
        if (instruction.kind != Kind::branch) continue;
        const Instruction& target = code[instruction.target];
        if (target.kind == Kind::leave && !is_guarded(target)) instruction.kind = Kind::leave;
    }
}

// For each instruction, those that can come next. code.size() stands for the function's end.
std::vector<std::vector<int>> successors_in(const Code& code) {
    const int end = code.size();
    std::vector<std::vector<int>> successors(end + 1);
    for (int at = 0; at < end; ++at) {
        const Kind kind = code[at].kind;
        if (kind == Kind::branch) successors[at].push_back(code[at].target);
        if (is_guarded(code[at]) || (kind != Kind::branch && kind != Kind::leave)) {
            successors[at].push_back(at + 1);
        } else if (kind == Kind::leave) {
            successors[at].push_back(end);
        }
    }
    return successors;
}

// The instructions from which the end can be reached, each after all that it is found through.
std::vector<int> postorder_from_end(const std::vector<std::vector<int>>& successors) {
    const int end = std::ssize(successors) - 1;
    std::vector<std::vector<int>> unvisited(end + 1);  // of each one's predecessors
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

// Lanes that part at a branch meet again at the first instruction that all of its paths go through:
// its immediate post-dominator. This is the iterative algorithm of Cooper, Harvey and Kennedy.
void find_reconvergence(Code& code) {
    const int end = code.size();
    const std::vector<std::vector<int>> successors = successors_in(code);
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
                if (dominator[next] != unknown)
                    common = common == unknown ? next : first_in_common(common, next);
            }
            has_changed = std::exchange(dominator[*at], common) != common || has_changed;
        }
    }
    for (int at = 0; at < end; ++at) {
        code[at].reconvergence = dominator[at] == unknown ? end : dominator[at];
    }
}

// Clang keeps a shuffle or a vote whose result has no use. It also ends blocks with jumps that a
// better order of the blocks would save.
void drop_needless_instructions(Function& function) {
    std::vector<bool> is_read(function.register_count);
    for (const Instruction& instruction : function.code) {
        if (is_guarded(instruction)) is_read[instruction.guard] = true;
        for (const int source : instruction.sources) {
            is_read[source] = true;
        }
    }
    for (Instruction& instruction : function.code) {
        if (instruction.kind == Kind::branch && !is_guarded(instruction)) instruction.cost = {0.3F};
        if (instruction.kind == Kind::arithmetic &&
            std::ranges::none_of(instruction.results,
                                 [&](int result) { return is_read[result]; })) {
            instruction.cost = {0};
        }
    }
}

void predicate_short_branches(Code& code) {
    constexpr float most_skipped = 7;
    for (int at = 0; at < std::ssize(code); ++at) {
        Instruction& branch = code[at];
        const int join = branch.reconvergence;
        if (branch.kind != Kind::branch || !is_guarded(branch) || branch.is_skippable ||
            branch.target <= at || branch.target > join || join == std::ssize(code)) {
            continue;
        }
        float skipped = 0;
        for (int i = at + 1; i < join && skipped <= most_skipped; ++i) {
            const Instruction& inner = code[i];
            const bool is_forward =
                inner.kind == Kind::branch && inner.target > i && inner.target <= join;
            if (!is_forward)
                skipped += inner.kind <= Kind::atomic ? inner.cost.instructions : 2 * most_skipped;
        }
        const auto enters = [&](const Instruction& other) {
            const bool is_outside = &other < &branch || &other >= &code[join];
            return other.kind == Kind::branch && is_outside && other.target > at &&
                   other.target < join;
        };
        if (skipped > most_skipped || std::ranges::any_of(code, enters)) continue;
        branch.cost = {skipped};
        for (int i = at + 1; i < join; ++i) {
            code[i].is_skippable = true;
        }
    }
}

}  // namespace

void assemble(Function& function) {
    function.code.emplace_back().kind = Kind::leave;  // a label may stand at the very end
    end_lanes_early(function.code);
    find_reconvergence(function.code);
    drop_needless_instructions(function);
    predicate_short_branches(function.code);
}

}  // namespace rb::simulator
