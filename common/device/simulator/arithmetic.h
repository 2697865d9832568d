// What each instruction on registers computes, and what it costs.
#pragma once

#include "common/device/simulator/instruction.h"
#include "common/device/simulator/ptx/syntax.h"

namespace rb::simulator {

struct Arithmetic {
    Operation operation = nullptr;  // none if the simulator lacks the instruction
    Cost cost{};
    std::size_t source_count = 0;
    std::optional<std::uint64_t> mode{};  // a last source, such as which comparison to make
};

Arithmetic arithmetic_of(const ptx::Statement& statement);

// None if the simulator lacks this atomic.
Update update_of(const ptx::Statement& atomic);

// cvt.rn.f32.s32 has two, and most opcodes have one.
std::vector<Type> types_in(const std::vector<std::string>& opcode);

}  // namespace rb::simulator
