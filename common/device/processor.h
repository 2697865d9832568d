// For code that is written once, and runs on the CPU or on the GPU.
#pragma once

#include <cuda_runtime.h>

namespace rb {

enum class Processor { cpu, gpu };

}  // namespace rb

// Declares a large function that most scenes never call. Were it inlined, it would slow down the code
// around it, and the compiler too. It should take its arguments by value: an address would force the
// caller to keep them in local memory, whether it makes the call or not.
#define RENDERBOOK_RARE_PATH __attribute__((noinline)) __host__ __device__ inline

// In a __host__ __device__ function, one of two expressions, by the processor that runs it. nvcc
// compiles the function twice. The emulated device has one compiler, so it asks at run time, except in
// a task, which never runs such a function on the host.
#if defined(__CUDA_ARCH__) || (defined(RENDERBOOK_EMULATED) && defined(RENDERBOOK_CHECKED))
#define RENDERBOOK_ON_GPU_OR_CPU(on_gpu, on_cpu) (on_gpu)
#elif defined(RENDERBOOK_EMULATED)
#define RENDERBOOK_ON_GPU_OR_CPU(on_gpu, on_cpu) (rb::emulated::in_kernel() ? (on_gpu) : (on_cpu))
#else
#define RENDERBOOK_ON_GPU_OR_CPU(on_gpu, on_cpu) (on_cpu)
#endif
