// The same as function.h, for the functor of a transform.
#pragma once

#include <thrust/detail/memory_wrapper.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/tuple.h>

#pragma push_macro("__host__")
#undef __host__
#define __host__ __device__
#include_next <thrust/detail/internal_functional.h>
#pragma pop_macro("__host__")
