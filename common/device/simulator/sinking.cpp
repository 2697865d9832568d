#include "common/device/simulator/sinking.h"

#include <algorithm>
#include <set>

#include "common/device/simulator/analysis.h"
#include "common/device/simulator/warp_functions.h"
#include "common/system/text.h"

namespace rb::simulator {
namespace {

using Registers = std::vector<bool>;  // a set, by their numbers

bool may_move(const Instruction& step) {
    if (step.is_guarded()) return false;
    if (step.kind == Kind::arithmetic) return !is_warp_function(step.text);
    return step.kind == Kind::load && !step.is_shared && !contains(step.text, "volatile");
}

void add(const std::vector<int>& registers, Registers& set) {
    for (const int one : registers) {
        set[one] = true;
    }
}

void add_read_registers(const Instruction& step, Registers& set) {
    add(step.sources, set);
    if (step.is_guarded()) set[step.guard] = true;
}

bool has_any(const Registers& set, const std::vector<int>& registers) {
    return std::ranges::any_of(registers, [&](int one) { return set[one]; });
}

// Those that lanes may read if they take this branch, before they come to it again.
Registers registers_read_beyond(const Function& function, int branch) {
    const Code& code = function.code;
    Registers read(function.register_count);
    if (code[branch].kind == Kind::leave) return read;
    std::vector<bool> is_seen(code.size());
    is_seen[branch] = true;
    for (std::vector<int> waiting{code[branch].target}; !waiting.empty();) {
        const int at = waiting.back();
        waiting.pop_back();
        if (is_seen[at]) continue;
        is_seen[at] = true;
        add_read_registers(code[at], read);
        add_successors(code, at, waiting);
    }
    return read;
}

// Of the instructions from `first` up to the branch, those that only the lanes that go straight on need.
// A load that must stay holds back the others of its 16 bytes, and so the search starts again.
std::vector<int> movable_past(const Code& code, int first, int branch, const Registers& needed,
                              const std::vector<Address>& origins) {
    std::set<Address> held_pieces;
    std::vector<int> movable;
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
        Registers read = needed;  // these two are of the instructions that stay
        Registers written(read.size());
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
                add(step.results, written);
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
        const Registers needed = registers_read_beyond(function, at);
        auto end = code.begin() + at + 1;
        for (const int moved : movable_past(code, first, at, needed, origins)) {
            std::rotate(code.begin() + moved, code.begin() + moved + 1, end--);
        }
    }
}

}  // namespace rb::simulator
