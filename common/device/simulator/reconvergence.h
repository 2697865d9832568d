// Lanes that part at a branch meet again at the first instruction that all of its paths go through: its
// immediate post-dominator. Lanes that end on the way are not waited for.
#pragma once

#include "common/device/simulator/instruction.h"

namespace rb::simulator {

void find_reconvergence(std::vector<Instruction>& code);

}  // namespace rb::simulator
