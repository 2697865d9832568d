// Shuffles and votes: the instructions in which a lane reads the registers of other lanes.
#pragma once

#include "common/device/simulator/arithmetic.h"

namespace rb::simulator {

Arithmetic warp_function_of(const ptx::Statement& statement);

// Whether its result depends on which lanes run it together.
bool involves_other_lanes(const Instruction& instruction);

}  // namespace rb::simulator
