// A thread can move up to 16 bytes with one instruction, if they are aligned. Where nvcc would join
// neighbouring loads or stores into such a wide access and Clang has not, the simulator counts them as one.
#pragma once

#include "common/device/simulator/counters.h"
#include "common/device/simulator/ptx/syntax.h"

namespace rb::simulator {

// Gives each load and store its neighbours.
void find_neighbours(Function& function, const ptx::Module& text);

struct WideAccess {
    int bytes;
    bool has_begun;  // an earlier instruction has made its request
};

// The wide access that this one is part of, if any. A compiler must know where in the wide access it
// lies, so that place must have been the same for every lane, every time.
std::optional<WideAccess> wide_access_of(const Instruction& access, AddressBits seen);

}  // namespace rb::simulator
