// Thrust calls a predicate or a comparison through this header. On a GPU it does so in a kernel, so
// these calls are marked __device__ alone, and Clang refuses a functor that only the host can call.
#pragma once

#include <thrust/detail/raw_reference_cast.h>

#pragma push_macro("__host__")
#undef __host__
#define __host__ __device__
#include_next <thrust/detail/function.h>
#pragma pop_macro("__host__")
