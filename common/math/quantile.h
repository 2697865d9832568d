// Quantiles: a typical or an extreme value of a list, which a few outliers cannot move.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace rb {

// The value below which this fraction of the values lie, so 0.5 gives the median. An empty list has
// no quantile.
inline std::optional<float> quantile(std::vector<float> values, double fraction) {
    if (values.empty()) return std::nullopt;
    const auto rank =
        static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
}

}  // namespace rb
