// Host code cannot reach a GPU's memory. The emulated device's memory is host memory, so such
// accesses would work, and this class detects them. Thrust is the exception: here its algorithms
// run on the host, and on a GPU in kernels.
#pragma once

#include <optional>
#include <unordered_set>

#include "common/device/checker/loaded_module.h"

namespace rb::checker {

struct HostAccess {
    Site site;          // the nearest call in the learner's own code
    bool is_by_thrust;  // which was given plain pointers, and treated them as host pointers
};

class HostAccessWatch {
public:
    HostAccessWatch(const LoadedModule& module, DebugInfo& info) : module_(module), info_(info) {}

    // For host code at `site` that uses device memory. Nothing if a GPU would run that in a kernel.
    std::optional<HostAccess> check(Site site);

private:
    const LoadedModule& module_;
    DebugInfo& info_;
    std::unordered_set<Site> in_thrust_;
};

}  // namespace rb::checker
