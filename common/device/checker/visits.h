// Counts how often kernels use each element of a buffer, whether through a span or a pointer.
//
// The checker sees loads and stores, and reading one triangle takes nine of those. A *visit* is all that
// a thread does with an element in one pass through its code. The next begins when another thread comes,
// or when this one goes back in its code, as in a loop, to a word that it has used already.
#pragma once

#include <cstdint>

#include "common/device/checker/debug_info.h"

namespace rb::checker {

struct Visitor {
    unsigned launch = 0;  // counted from 1
    unsigned thread = 0;

    bool operator==(const Visitor&) const = default;
};

struct Visits {
    unsigned count = 0;
    Visitor visitor;  // these three are of the last visit
    Site site = 0;
    std::uint32_t words = 0;  // a bit for each word of the element, modulo 32

    void add(Visitor by, Site at_site, std::size_t word) {
        const std::uint32_t bit = 1U << word % 32;
        if (by != visitor || (at_site <= site && (words & bit) != 0)) {
            ++count;
            words = 0;
        }
        visitor = by;
        site = at_site;
        words |= bit;
    }
};

}  // namespace rb::checker
