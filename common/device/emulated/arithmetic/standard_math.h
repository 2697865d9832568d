// The C library's mathematics, in the global namespace.
#pragma once

#include <cmath>

// Unlike <cmath> and <cstdlib>, these put every overload in the global namespace, as nvcc does:
// abs(-1.5f) is 1.5, not 1. Since C++20, <math.h> also says `using std::lerp`, which clashes with
// the lerp that many CUDA programs define. The macro turns that line into a harmless repetition.
#define lerp abs
#include <math.h>  // NOLINT(modernize-deprecated-headers)
#undef lerp
#include <stdlib.h>  // NOLINT(modernize-deprecated-headers)
