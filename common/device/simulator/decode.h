// Turns a function's PTX into instructions that a warp can run.
#pragma once

#include <functional>

#include "common/device/simulator/instruction.h"
#include "common/device/simulator/ptx/syntax.h"

namespace rb::simulator {

// The address of the variable or function with this name, if there is one.
using AddressOf = std::function<std::optional<std::uint64_t>(const std::string& name)>;

// An instruction that the simulator lacks is an error only if a warp reaches it.
Function decode(const ptx::Function& text, const AddressOf& address_of);

}  // namespace rb::simulator
