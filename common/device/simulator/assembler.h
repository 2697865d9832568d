// NVIDIA's assembler, ptxas, turns PTX into a GPU's machine code. This does the few things of that work
// which change a kernel's counters.
#pragma once

#include "common/device/simulator/instruction.h"

namespace rb::simulator {

void assemble(Function& function);

}  // namespace rb::simulator
