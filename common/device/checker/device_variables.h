// The variables that a program's source marks __device__ or __constant__. Here each exists once.
// With a GPU the host has a separate copy, which no kernel ever sees.
#pragma once

#include "common/device/checker/loaded_module.h"

namespace rb::checker {

struct DeviceVariable {
    std::string name;
    Bytes memory;
};

// In case of doubt, a variable is left out.
std::vector<DeviceVariable> device_variables_of(const LoadedModule& module, const DebugInfo& info);

}  // namespace rb::checker
