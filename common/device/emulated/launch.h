// What `kernel<<<grid, block>>>(arguments)` becomes: the arguments are bound, and the grid runs.
#pragma once

#include <type_traits>
#include <utility>

#include "common/device/emulated/kernel.h"
#include "common/device/emulated/rewritten.h"

namespace rb::emulated {

template <class T>
const void* address_of(const T& value) {
    return const_cast<const void*>(static_cast<const volatile void*>(__builtin_addressof(value)));
}

// An array or a reference is passed as an address, and what lies there stays behind on the host.
template <class Parameter, class T>
Argument argument_of(const T& value) {
    Argument argument{{address_of(value), 0}, nullptr};
    if constexpr (std::is_reference_v<Parameter> || std::is_array_v<T>) {
        argument.points_to = argument.memory.start;
        return argument;
    }
    argument.kind = std::is_class_v<T> || std::is_union_v<T> ? Argument::object
                    : std::is_floating_point_v<T>            ? Argument::real
                    : std::is_signed_v<T>                    ? Argument::signed_integer
                                                             : Argument::unsigned_bits;
    if constexpr (!std::is_empty_v<T> && !std::is_array_v<T>) {
        argument.memory.size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
        if constexpr (std::is_pointer_v<T> && std::is_convertible_v<T, const void*>) {
            argument.points_to = static_cast<const void*>(value);
        }
    }
    return argument;
}

template <class Thread, class... Arguments>
cudaError_t run_threads(const LaunchShape& shape, const Thread& thread, Arguments... arguments) {
    const Argument all[] = {argument_of<Thread>(thread), arguments...};
    return run_grid(
        shape, {[](const void* self) { (*static_cast<const Thread*>(self))(); }, &thread, all});
}

// A GPU gives each thread the bytes of an argument, and runs no constructor or destructor for them.
// C++ passes a type that has those by the address of a copy, so we can make that copy ourselves.
template <class T>
concept PassedByAddress =
    std::is_class_v<T> && !std::is_trivially_copyable_v<T> &&
    (!std::is_trivially_destructible_v<T> ||
     std::is_copy_constructible_v<T> != std::is_trivially_copy_constructible_v<T> ||
     std::is_move_constructible_v<T> != std::is_trivially_move_constructible_v<T>);

template <class T>
struct CopyOfBytes {
    explicit CopyOfBytes(const T& value) { __builtin_memcpy(bytes, address_of(value), sizeof(T)); }
    operator T&() { return *reinterpret_cast<T*>(bytes); }

    alignas(T) unsigned char bytes[sizeof(T)];
};

// Passing the arguments is not the kernel's work, so the checker need not see it.
template <class... Parameters>
cudaError_t run_kernel(const LaunchShape& shape, void (*kernel)(Parameters...),
                       std::type_identity_t<Parameters>&... arguments) {
    using AsCompiled =
        void (*)(std::conditional_t<PassedByAddress<Parameters>, Parameters&, Parameters>...);
    const auto function = reinterpret_cast<AsCompiled>(reinterpret_cast<void (*)()>(kernel));
    const auto thread = [&, function]() __attribute__((no_sanitize_thread)) {
        function(
            std::conditional_t<PassedByAddress<Parameters>, CopyOfBytes<Parameters>, Parameters&>(
                arguments)...);
    };
    return run_threads(shape, thread, argument_of<Parameters>(arguments)...);
}

// Picks the overload, or the instance of a template, that has exactly these parameters.
template <class... Parameters>
struct PickKernel {
    auto operator()(void (*kernel)(Parameters...)) const { return kernel; }
};

// Takes a launch's arguments. Where the kernel is one function, they convert to its `Parameters`
// as in any call, braces and NULL included. Overloads, templates and default arguments use the
// second operator.
template <class Inspect, class Call, class... Parameters>
struct Launch {
#ifndef RENDERBOOK_KEEP_QUALIFIERS  // a whole program may refer to managed memory
    static_assert(!(std::is_reference_v<Parameters> || ...),
                  "a kernel cannot take a reference: it would point into the host's memory");
#endif

    Inspect inspect;
    Call call;
    LaunchShape shape;

    void operator()(Parameters... arguments) const {
        if constexpr (std::is_invocable_v<Inspect, PickKernel<Parameters...>>) {
            run_kernel(shape, inspect(PickKernel<Parameters...>()), arguments...);
        } else {
            resolve(arguments...);
        }
    }

    template <class... Arguments>
        requires(sizeof...(Arguments) != sizeof...(Parameters))
    void operator()(Arguments&&... arguments) const {
        using Pick = PickKernel<std::decay_t<Arguments>...>;
        if constexpr (std::conjunction_v<
                          std::bool_constant<(PassedByAddress<std::decay_t<Arguments>> || ...)>,
                          std::is_invocable<Inspect, Pick>>) {
            [&](std::decay_t<Arguments>... copies) {
                run_kernel(shape, inspect(Pick()), copies...);
            }(arguments...);
        } else {
            resolve(arguments...);
        }
    }

private:
    // Leaves it to an ordinary call to find the kernel.
    template <class... Arguments>
    void resolve(Arguments&... arguments) const {
        const auto thread = [&]() __attribute__((no_sanitize_thread)) { call(arguments...); };
        run_threads(shape, thread, argument_of<Arguments>(arguments)...);
    }
};

template <class Inspect, class Call>
struct LaunchOfKernel {
    template <class... Parameters>
    Launch<Inspect, Call, Parameters...> operator()(void (*kernel)(Parameters...)) const;
};

// `inspect` applies its argument to the kernel, which compiles only if that is one function. So the
// host evaluates an expression such as `table[i++]`, and does so once.
template <class Inspect, class Call>
auto launch(const char* file, int line, Inspect inspect, Call call, dim3 grid, dim3 block,
            std::size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    const LaunchShape shape{file, line, grid, block, shared_bytes, stream};
    if constexpr (std::is_invocable_v<Inspect, LaunchOfKernel<Inspect, Call>>) {
        return std::invoke_result_t<Inspect, LaunchOfKernel<Inspect, Call>>{inspect, call, shape};
    } else {
        return Launch<Inspect, Call>{inspect, call, shape};
    }
}

// For a launch whose arguments come as an array of their addresses.
template <class... Parameters>
cudaError_t launch_with(void** addresses, void (*kernel)(Parameters...), const LaunchShape& shape) {
    return [&]<std::size_t... index>(std::index_sequence<index...>) {
        return run_kernel(shape, kernel, *static_cast<Parameters*>(addresses[index])...);
    }(std::index_sequence_for<Parameters...>());
}

}  // namespace rb::emulated

// Programs cast the kernel to void* for these two. The rewriter removes that cast.
template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes = 0, cudaStream_t stream = nullptr,
                             const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return rb::emulated::launch_with(arguments, kernel,
                                     {file, line, grid, block, shared_bytes, stream});
}

template <class... Parameters>
cudaError_t cudaLaunchCooperativeKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                        void** arguments, std::size_t shared_bytes = 0,
                                        cudaStream_t stream = nullptr,
                                        const char* file = __builtin_FILE(),
                                        int line = __builtin_LINE()) {
    return rb::emulated::launch_with(arguments, kernel,
                                     {file, line, grid, block, shared_bytes, stream, true});
}

#ifdef __CUDA__  // Clang reads the source as it was written
cudaError_t cudaLaunchKernel(const void*, dim3, dim3, void**, std::size_t = 0,
                             cudaStream_t = nullptr);
cudaError_t cudaLaunchCooperativeKernel(const void*, dim3, dim3, void**, std::size_t = 0,
                                        cudaStream_t = nullptr);
#endif
