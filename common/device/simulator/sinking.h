// A kernel often copies a struct, tests one field, and may then return. nvcc moves the loads of the other
// fields, and any arithmetic on them, down past that test, so the lanes that return skip them. Clang
// would move single words, and so break up wide loads. This moves 16 bytes at a time.
#pragma once

#include "common/device/simulator/instruction.h"

namespace rb::simulator {

void sink_past_branches(Function& function);

}  // namespace rb::simulator
