// A module's variables all lie side by side, whether they are the host's or marked __device__. But
// an address that the host takes of either kind is a host pointer, and this class knows those that
// a launch has been given.
#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "common/device/checker/loaded_module.h"

namespace rb::checker {

class HostVariables {
public:
    HostVariables(const LoadedModule& module, const DebugInfo& info);

    void launch_begins(std::span<const emulated::Argument> arguments);

    bool is_passed(const void* address) const {
        return !passed_.empty() && std::ranges::any_of(passed_, [&](Bytes variable) {
            return variable.offset_of(address) < variable.size;
        });
    }

private:
    std::map<const void*, Bytes> all_;
    std::vector<Bytes> passed_;
};

}  // namespace rb::checker
