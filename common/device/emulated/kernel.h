// A kernel as the emulated device runs it, and the variables that it sees.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <typeinfo>

#include "common/device/emulated/runtime/streams.h"
#include "common/device/emulated/vector_types.h"

#if defined(RENDERBOOK_PTX)  // for the simulator, where they are special registers
#include <__clang_cuda_builtin_vars.h>
#elif defined(__CUDA__)
// As nvcc has them: nothing assigns to one, and none is known while compiling.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;
#else
[[gnu::tls_model("initial-exec")]] extern constinit thread_local uint3 threadIdx, blockIdx;
[[gnu::tls_model("initial-exec")]] extern constinit thread_local dim3 blockDim, gridDim;
constexpr int warpSize = 32;
#endif

namespace rb::emulated {

constexpr int max_threads_per_block = 1024;
constexpr std::size_t default_shared_bytes = std::size_t{48} * 1024;
constexpr std::size_t max_shared_bytes = std::size_t{227} * 1024;  // for a kernel that asks

struct Bytes {
    const void* start;
    std::size_t size;

    // For an address before the start, this is huge.
    std::size_t offset_of(const void* address) const {
        return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
    }
};

// What stands between <<< and >>>, and where.
struct LaunchShape {
    const char* file;
    int line;
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes;
    cudaStream_t stream;
    bool is_cooperative = false;  // its blocks may wait for each other
};

// Host memory that each thread reads as it starts.
struct Argument {
    Bytes memory;
    const void* points_to;  // if it is a pointer
    enum Kind : std::uint8_t { unsigned_bits, signed_integer, real, object } kind = unsigned_bits;
};

// A kernel with its arguments bound: what each thread calls.
struct Kernel {
    void (*call)(const void* closure);
    const void* closure;
    std::span<const Argument> arguments;
};

// Runs every block, and returns when all are done.
cudaError_t run_grid(const LaunchShape& shape, const Kernel& kernel);

bool in_kernel();

// Set by thrust/version.h.
extern bool task_includes_thrust;

// What nvcc would record about a kernel.
struct KernelLimits {
    const std::type_info* tag = nullptr;  // its name has the kernel's in it
    int max_threads = max_threads_per_block;
    std::size_t static_shared_bytes = 0;
    int chosen_dynamic_shared_bytes = -1;  // by cudaFuncSetAttribute

    std::size_t max_dynamic_shared_bytes() const {
        if (chosen_dynamic_shared_bytes >= 0) return chosen_dynamic_shared_bytes;
        return static_shared_bytes < default_shared_bytes
                   ? default_shared_bytes - static_shared_bytes
                   : 0;
    }
};

template <class Tag>
inline KernelLimits limits_of{&typeid(Tag*)};

// Each instance of this adds its variables' size once, when the program starts.
template <class Tag, class Variables>
inline const std::size_t is_counted = limits_of<Tag>.static_shared_bytes += sizeof(Variables);

// A kernel's first statement. It refuses a launch that exceeds the limits, before any thread has
// done anything. It is false if the runtime has called the kernel only to learn its limits.
bool kernel_may_run(KernelLimits& limits, int max_threads = max_threads_per_block,
                    int min_blocks = 0, int max_cluster = 0);

// What `extern __shared__ T name[]` is initialised from.
void* dynamic_shared_memory();
struct DynamicShared {
    template <class T>
    operator T*() const {
        return static_cast<T*>(dynamic_shared_memory());
    }
};

}  // namespace rb::emulated
