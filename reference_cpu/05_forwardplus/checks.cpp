// Range checks on the indices that earlier tasks wrote.
#include <algorithm>
#include <span>

#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {

void require_valid_lists(const LightLists& lists, const Lighting& lighting) {
    const std::span starts(lists.starts.data(), lists.starts.size());
    if (!std::ranges::is_sorted(starts) || starts.front() != 0 ||
        starts.back() != lists.entries.size()) {
        throw DeviceError("the lists' starts from task 5.3 do not rise from 0 to their total");
    }
    for (const int light : lists.entries) {
        if (light >= 0 && light < lighting.lights.size()) continue;
        throw DeviceError("a list from task 5.3 names a light that does not exist");
    }
}

void require_valid_finishes(DeviceSpan<const float> depths, DeviceSpan<const int> finishes,
                            const Lighting& lighting) {
    int invalid = 0;
#pragma omp parallel for reduction(+ : invalid)
    for (int pixel = 0; pixel < depths.size(); ++pixel) {
        const bool exists = finishes[pixel] >= 0 && finishes[pixel] < lighting.finishes.size();
        if (!exists && depths[pixel] != 0) ++invalid;
    }
    if (invalid > 0) throw DeviceError("the G-buffer names a finish that does not exist");
}

}  // namespace rb::forwardplus::reference
