// Shuffles and votes: the instructions in which a lane reads the registers of other lanes.
#pragma once

#include "common/device/simulator/arithmetic.h"

namespace rb::simulator {

Arithmetic warp_function_of(const ptx::Statement& statement);

// The result of such an instruction depends on which lanes run it together.
bool is_warp_function(std::string_view opcode);

}  // namespace rb::simulator
