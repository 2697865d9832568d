#include "common/device/simulator/assembler.h"

#include <algorithm>

#include "common/device/simulator/reconvergence.h"

namespace rb::simulator {
namespace {

using Code = std::vector<Instruction>;

// Clang keeps a shuffle or a vote whose result has no use. It also ends blocks with jumps that a
// better order of the blocks would save.
void drop_needless_instructions(Function& function) {
    std::vector<bool> is_read(function.register_count);
    for (const Instruction& instruction : function.code) {
        if (instruction.is_guarded()) is_read[instruction.guard] = true;
        for (const int source : instruction.sources) {
            is_read[source] = true;
        }
    }
    for (Instruction& instruction : function.code) {
        if (instruction.kind == Kind::branch && !instruction.is_guarded()) {
            instruction.cost = {0.3F};
        }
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
        if (branch.kind != Kind::branch || !branch.is_guarded() || branch.is_skippable ||
            branch.target <= at || branch.target > join || join == std::ssize(code)) {
            continue;
        }
        float skipped = 0;
        for (int i = at + 1; i < join && skipped <= most_skipped; ++i) {
            const Instruction& inner = code[i];
            const bool is_forward =
                inner.kind == Kind::branch && inner.target > i && inner.target <= join;
            if (!is_forward) {
                skipped += inner.kind <= Kind::atomic ? inner.cost.instructions : 2 * most_skipped;
            }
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
    find_reconvergence(function.code);
    drop_needless_instructions(function);
    predicate_short_branches(function.code);
}

}  // namespace rb::simulator
