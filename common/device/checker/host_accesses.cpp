#include "common/device/checker/host_accesses.h"

#include "common/device/emulated/loaded_code.h"
#include "common/system/text.h"

namespace rb::checker {
namespace {

// As in "sort<int*>". With a policy such as thrust::device, that is the first template argument. A
// copy from a plain pointer to a device_vector names the device in another.
bool starts_with_plain_pointer(const std::string& function) {
    const std::size_t open = function.find('<');
    if (open == std::string::npos || contains(function, "device_")) return false;
    int depth = 0;
    std::size_t end = open + 1;
    for (; end < function.size() && (depth > 0 || (function[end] != ',' && function[end] != '>'));
         ++end) {
        depth += (function[end] == '<' ? 1 : 0) - (function[end] == '>' ? 1 : 0);
    }
    return function[end - 1] == '*';
}

}  // namespace

std::optional<HostAccess> HostAccessWatch::check(Site site) {
    if (in_thrust_.contains(site)) return std::nullopt;

    const Frame* algorithm = nullptr;
    Site own_site = 0;
    for (const Site call : module_.sites_in(emulated::call_stack())) {
        for (const Frame& frame : info_.frames_at(call)) {
            if (frame.is_thrust()) algorithm = &frame;
        }
        if (own_site == 0 && !info_.lines_to(call).empty()) own_site = call;
    }
    if (algorithm == nullptr || starts_with_plain_pointer(algorithm->function)) {
        return HostAccess{own_site, algorithm != nullptr};
    }
    in_thrust_.insert(site);
    return std::nullopt;
}

}  // namespace rb::checker
