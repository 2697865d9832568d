#include "common/device/checker/host_variables.h"

#include "common/device/emulated/runtime/allocations.h"

namespace rb::checker {

HostVariables::HostVariables(const LoadedModule& module, const DebugInfo& info) {
    for (const Variable& variable : info.static_variables()) {
        const void* start = module.address_of(variable.offset);
        all_[start] = {start, variable.bytes};
    }
}

void HostVariables::launch_begins(std::span<const emulated::Argument> arguments) {
    passed_.clear();
    for (const auto& [memory, pointer, kind] : arguments) {
        const auto next = all_.upper_bound(pointer);
        if (next == all_.begin()) continue;
        const Bytes variable = std::prev(next)->second;
        if (variable.offset_of(pointer) < variable.size && !emulated::allocation_at(pointer)) {
            passed_.push_back(variable);
        }
    }
}

}  // namespace rb::checker
