#include "common/device/simulator/sinking.h"

#include <algorithm>
#include <set>

#include "common/device/simulator/analysis.h"
#include "common/device/simulator/warp_functions.h"
#include "common/system/text.h"

namespace rb::simulator {
namespace {

bool may_move(const Instruction& step) {
    if (step.is_guarded()) return false;
    if (step.kind == Kind::arithmetic) return !involves_other_lanes(step);
    return step.kind == Kind::load && !step.is_shared && !contains(step.text, "volatile");
}

void add_read_registers(const Instruction& step, std::set<int>& registers) {
    registers.insert(step.sources.begin(), step.sources.end());
    if (step.is_guarded()) registers.insert(step.guard);
}

bool has_any(const std::set<int>& set, const std::vector<int>& registers) {
    return std::ranges::any_of(registers, [&](int one) { return set.contains(one); });
}

// Those that lanes may read if they take this branch, before they come to it again.
std::set<int> registers_read_beyond(const Code& code, const Graph& successors, int branch) {
    std::set<int> read;
    if (code[branch].kind == Kind::leave) return read;
    std::set<int> seen{branch};
    for (std::vector<int> waiting{code[branch].target}; !waiting.empty();) {
        const int at = waiting.back();
        waiting.pop_back();
        if (!seen.insert(at).second) continue;
        add_read_registers(code[at], read);
        waiting.insert(waiting.end(), successors[at].begin(), successors[at].end());
    }
    return read;
}

// Of the instructions from `first` up to the branch, those that only the lanes that go straight on need.
// A load that must stay holds back the others of its 16 bytes, and so the search starts again.
std::vector<int> movable_past(const Code& code, int first, int branch, const std::set<int>& needed,
                              const std::vector<Address>& origins) {
    std::set<Address> held_pieces;
    std::vector<int> movable;
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
        std::set<int> read = needed;  // these two are of the instructions that stay
        std::set<int> written;
        movable.clear();
        for (int at = branch; at >= first; --at) {
            const Instruction& step = code[at];
            bool stays = !may_move(step) || has_any(read, step.results) ||
                         has_any(written, step.results) || has_any(written, step.sources);
            if (step.kind == Kind::load) {
                const auto [base, offset] = origins[step.sources[0]];
                const Address piece{base, (offset + step.offset) >> 4};
                if (stays && held_pieces.insert(piece).second) is_settled = false;
                stays = held_pieces.contains(piece);
            }
            if (stays) {
                add_read_registers(step, read);
                written.insert(step.results.begin(), step.results.end());
            } else {
                movable.push_back(at);
            }
        }
    }
    return movable;
}

}  // namespace

void sink_past_branches(Function& function) {
    Code& code = function.code;
    const std::vector<bool> is_target = targets_in(code);
    const std::vector<Address> origins = origins_of_registers(function);
    for (int at = 0; at < std::ssize(code); ++at) {
        const bool parts_lanes = code[at].is_guarded() &&
                                 (code[at].kind == Kind::branch || code[at].kind == Kind::leave);
        if (!parts_lanes || is_target[at + 1]) continue;
        int first = at;
        while (first > 0 && !is_target[first] && code[first - 1].kind <= Kind::load) {
            --first;
        }
        const std::set<int> needed = registers_read_beyond(code, successors_in(code), at);
        auto end = code.begin() + at + 1;
        for (const int moved : movable_past(code, first, at, needed, origins)) {
            std::rotate(code.begin() + moved, code.begin() + moved + 1, end--);
        }
    }
}

}  // namespace rb::simulator
