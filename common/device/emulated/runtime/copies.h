// Copying and filling memory. The asynchronous forms finish at once, like all else in a stream.
#pragma once

#include <cstddef>
#include <type_traits>

#include "common/device/emulated/runtime/streams.h"

enum cudaMemcpyKind : int {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
};

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t row_bytes, std::size_t rows, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t row_bytes, std::size_t rows,
                              cudaMemcpyKind kind, cudaStream_t stream = nullptr);

cudaError_t cudaMemset(void* pointer, int byte, std::size_t bytes);
cudaError_t cudaMemsetAsync(void* pointer, int byte, std::size_t bytes,
                            cudaStream_t stream = nullptr);
cudaError_t cudaMemset2D(void* pointer, std::size_t pitch, int byte, std::size_t row_bytes,
                         std::size_t rows);

}  // extern "C"

namespace rb::emulated {

// A __device__ or __constant__ variable. It is passed by name, and this takes its address and size.
struct Symbol {
    template <class T>
        requires(!std::is_same_v<std::remove_cvref_t<T>, Symbol>)
    Symbol(T&& variable) {
        if constexpr (std::is_same_v<std::remove_cvref_t<T>, const void*>) {
            start = variable;  // as in C, which has no references
        } else if constexpr (std::is_lvalue_reference_v<T>) {
            start = const_cast<const void*>(
                static_cast<const volatile void*>(__builtin_addressof(variable)));
            bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
        }
    }

    const void* start = nullptr;
    std::size_t bytes = 0;  // 0 if that is not known
};

}  // namespace rb::emulated

cudaError_t cudaMemcpyToSymbol(rb::emulated::Symbol symbol, const void* from, std::size_t bytes,
                               std::size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemcpyFromSymbol(void* to, rb::emulated::Symbol symbol, std::size_t bytes,
                                 std::size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
cudaError_t cudaMemcpyToSymbolAsync(rb::emulated::Symbol symbol, const void* from,
                                    std::size_t bytes, std::size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr);
cudaError_t cudaMemcpyFromSymbolAsync(void* to, rb::emulated::Symbol symbol, std::size_t bytes,
                                      std::size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr);
cudaError_t cudaGetSymbolAddress(void** address, rb::emulated::Symbol symbol);
cudaError_t cudaGetSymbolSize(std::size_t* bytes, rb::emulated::Symbol symbol);
