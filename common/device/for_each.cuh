// One loop body for both processors: a kernel on the GPU, and a loop over all cores on the CPU.
#pragma once

#include "common/device/processor.h"
#include "common/math/vector.h"
#include "common/system/parallel.h"

// The emulated device rewrites the kernels and launches of .cu files, but not those of the book's headers.
#if defined(RENDERBOOK_EMULATED) && !defined(__CUDA__)
#define RENDERBOOK_REWRITTEN_BY_HAND
#endif

namespace rb {

template <class Body>
__global__ void for_each_kernel(int count, Body body) {
#ifdef RENDERBOOK_REWRITTEN_BY_HAND
    RENDERBOOK_KERNEL_BEGINS()
#endif
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) body(i);
}

// Calls body(i) for each i below `count`, in any order. `body` is a __host__ __device__ lambda that
// captures by value.
template <int threads_per_block = 128, class Body>
void for_each(Processor processor, int count, Body body) {
    if (processor == Processor::cpu) return for_each_on_cpu(count, body);
    if (count == 0) return;
    const int blocks = divide_up(count, threads_per_block);
#ifdef RENDERBOOK_REWRITTEN_BY_HAND
    emulated::launch(RENDERBOOK_KERNEL(for_each_kernel), blocks, threads_per_block)(count, body);
#else
    for_each_kernel<<<blocks, threads_per_block>>>(count, body);
#endif
}

}  // namespace rb
