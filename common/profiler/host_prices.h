// What the host's calls and Thrust's algorithms cost. They are not simulated, but looked up in a table of
// times that were measured on an H200.
#pragma once

#include "common/device/emulated/timeline.h"

namespace rb::profiler {

struct Price {
    const char* name;
    double us;
};

Price price_of(emulated::HostCall call, double bytes);

// `bytes` counts each element of each input and output once.
Price price_of(emulated::Algorithm algorithm, double bytes);

}  // namespace rb::profiler
