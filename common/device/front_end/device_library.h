// The rest of the standard library that a kernel may call. A precompiled header cannot tell these from
// the host's functions of the same signatures, so they are not in prelude.h.
#pragma once

#include <ctime>

extern "C" {
__device__ int abs(int);
__device__ long labs(long);
__device__ long long llabs(long long);
__device__ void* malloc(size_t);
__device__ void free(void*);
__device__ void* memcpy(void*, const void*, size_t);
__device__ void* memset(void*, int, size_t);
__device__ clock_t clock();
__device__ int printf(const char*, ...);
}
__device__ long abs(long);
__device__ long long abs(long long);

// The precompiled header has only the device's versions of these, for the same reason.
void* operator new(size_t);
void* operator new[](size_t);
void operator delete(void*) noexcept;
void operator delete[](void*) noexcept;

namespace std {
using ::abs, ::labs, ::llabs, ::malloc, ::free, ::memcpy, ::memset, ::clock, ::printf;
}
