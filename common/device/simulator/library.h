// The mathematical functions that a toolkit would add to a kernel's code.
#pragma once

#include <functional>

#include "common/device/simulator/instruction.h"

namespace rb::simulator {

struct LibraryFunction {
    std::function<std::uint64_t(std::uint64_t first, std::uint64_t second)> compute;
    Cost cost;
};

// Such as "sinf". Null if there is none of that name.
const LibraryFunction* library_function(const std::string& name);

}  // namespace rb::simulator
