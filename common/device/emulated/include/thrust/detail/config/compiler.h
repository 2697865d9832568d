// A program's .cu files have __CUDACC__, as under nvcc. Thrust must not take that to mean nvcc.
#pragma GCC system_header
#pragma push_macro("__CUDACC__")
#undef __CUDACC__
#include_next <thrust/detail/config/compiler.h>
#pragma pop_macro("__CUDACC__")
