// What `kernel<<<grid, block>>>(arguments)` becomes, and the variables that a kernel sees.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>

#include "common/device/emulated/runtime.h"
#include "common/device/emulated/vector_types.h"

#ifdef __CUDA__  // as nvcc has them: nothing assigns to one, and none is known while compiling
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;
#else
[[gnu::tls_model("initial-exec")]] extern constinit thread_local uint3 threadIdx, blockIdx;
[[gnu::tls_model("initial-exec")]] extern constinit thread_local dim3 blockDim, gridDim;
constexpr int warpSize = 32;
#endif

namespace rb::emulated {

constexpr std::size_t max_shared_bytes = std::size_t{48} * 1024;

struct Bytes {
    const void* start;
    std::size_t size;
};

// What stands between <<< and >>>, and where.
struct LaunchShape {
    const char* file;
    int line;
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes;
    cudaStream_t stream;
};

// Such as "3x6 blocks of 32x8 threads".
std::string to_text(const LaunchShape& shape);

// A kernel with its arguments bound: what each thread calls.
struct Kernel {
    void (*call)(const void* closure);
    const void* closure;
    std::span<const Bytes> parameters;  // the host memory that this call reads
};

// Runs every block, and returns when all are done. Errors go to cudaGetLastError.
void run_grid(const LaunchShape& shape, const Kernel& kernel);

bool in_kernel();

// Set by thrust/version.h.
extern bool task_includes_thrust;

// Ends the running kernel with an error, whose text is `reason` and the thread's position. The
// thread is abandoned without unwinding its stack, since a hook may not throw.
[[noreturn]] void fault(const std::string& reason);
[[noreturn]] __device__ void trap();

// What `extern __shared__ T name[]` is initialised from.
void* dynamic_shared_memory();
struct DynamicShared {
    template <class T>
    operator T*() const {
        return static_cast<T*>(dynamic_shared_memory());
    }
};

// Takes a launch's arguments. Where the kernel is one function, they convert to its `Parameters`
// as in any call, braces and NULL included. Overloads, templates and default arguments use the
// second operator, and are resolved by `call`.
template <class Call, class... Parameters>
struct Launch {
    static_assert(!(std::is_reference_v<Parameters> || ...),
                  "a kernel cannot take a reference: it would point into the host's memory");

    Call call;
    LaunchShape shape;

    void operator()(Parameters... arguments) const { run(arguments...); }

    template <class... Arguments>
        requires(sizeof...(Arguments) != sizeof...(Parameters))
    void operator()(Arguments&&... arguments) const {
        run(arguments...);
    }

private:
    void run(auto&... arguments) const {
        const auto thread = [&] { call(arguments...); };
        using Thread = decltype(thread);
        const Bytes parameters[] = {bytes_of(call), bytes_of(thread), bytes_of(arguments)...};
        run_grid(shape,
                 {[](const void* self) { (*static_cast<Thread*>(self))(); }, &thread, parameters});
    }

    // An array is passed as a pointer, and its elements stay behind on the host.
    template <class T>
    static Bytes bytes_of(const T& value) {
        return {static_cast<const void*>(&value),
                std::is_array_v<T> ? 0 : sizeof(T)};  // NOLINT(bugprone-sizeof-expression)
    }
};

template <class Call>
struct LaunchOfKernel {
    template <class... Parameters>
    Launch<Call, Parameters...> operator()(void (*kernel)(Parameters...)) const;
};

// `Inspect` applies its argument to the kernel's name, which compiles only if that is one function.
template <class Inspect, class Call>
auto launch(const char* file, int line, Inspect /*inspect*/, Call call, dim3 grid, dim3 block,
            std::size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    const LaunchShape shape{file, line, grid, block, shared_bytes, stream};
    if constexpr (std::is_invocable_v<Inspect, LaunchOfKernel<Call>>) {
        return std::invoke_result_t<Inspect, LaunchOfKernel<Call>>{call, shape};
    } else {
        return Launch<Call>{call, shape};
    }
}

}  // namespace rb::emulated
