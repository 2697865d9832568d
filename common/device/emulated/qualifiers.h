// CUDA's qualifiers. The host compiler has no use for most of them. Clang's CUDA front end reads the
// same headers to decide whether a task is valid CUDA, and there they mean what they do to nvcc.
#pragma once

#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __CUDA__

#define __global__ __attribute__((global))
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))

#else

#define __host__
#define __device__
#define __constant__

// A block runs from start to end on one host thread, so that thread's variables are the block's.
#define __shared__ thread_local

// With all that it calls inlined, any address in a kernel leads back to a line of the kernel's own.
#ifdef __SANITIZE_THREAD__
#define __global__ __attribute__((flatten, noinline))
#else
#define __global__
#endif

#endif
