// CUDA's qualifiers. The host compiler has no use for most of them. Clang's CUDA front end reads the
// same headers to decide whether a task is valid CUDA, and there they mean what they do to nvcc.
#pragma once

#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#define __maxnreg__(registers)

#if defined(__CUDA__)

#define __global__ __attribute__((global))
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __managed__ __device__
#define __launch_bounds__(...)
#if __clang_major__ < 15  // which made it a keyword
#define __noinline__
#endif

#elif defined(RENDERBOOK_KEEP_QUALIFIERS)

// A whole program is preprocessed before it is rewritten, and the rewriter looks for these.
#define __global__ __global__
#define __host__ __host__
#define __device__ __device__
#define __constant__ __constant__
#define __shared__ __shared__
#define __managed__ __managed__

#else

#define __host__
#define __device__
#define __constant__
#define __launch_bounds__(...)
#define __managed__ __attribute__((section("renderbook_managed")))

// A block runs from start to end on one host thread, so that thread's variables are the block's.
#define __shared__ thread_local

// With all that it calls inlined, any address in a kernel leads back to a line of the kernel's own.
#ifdef __SANITIZE_THREAD__
#define __global__ __attribute__((flatten, noinline))
#else
#define __global__
#endif

#endif
