// How a buffer in device memory reaches a kernel.
#pragma once

#include <cstdint>
#include <type_traits>

#include <cuda_runtime.h>

#include "common/device/access_log.h"

namespace rb {

// An address in device memory and a length. It owns nothing, so pass it by value. Host code may
// ask for its size; only kernels may index it.
template <class T>
class DeviceSpan {
public:
    DeviceSpan() = default;
    __host__ __device__ DeviceSpan(T* elements, int size, AccessLog* log = nullptr)
        : elements_(elements), size_(size), log_(log) {}

    // A span that may write converts to one that only reads.
    template <class Writable>
        requires std::is_same_v<const Writable, T>
    __host__ __device__ DeviceSpan(const DeviceSpan<Writable>& other)
        : DeviceSpan(other.elements_, other.size_, other.log_) {}

    __host__ __device__ int size() const { return size_; }
    __host__ __device__ bool empty() const { return size_ == 0; }

    __host__ __device__ T& operator[](std::int64_t index) const {
#ifdef RENDERBOOK_CHECKED
        index = checked_index(elements_, index, size_, log_);
#endif
        return elements_[index];
    }

    // For `for (const Sphere& sphere : spheres)`.
    struct Iterator {
        const DeviceSpan* span;
        int index;

        __host__ __device__ T& operator*() const { return (*span)[index]; }
        __host__ __device__ void operator++() { ++index; }
        __host__ __device__ bool operator!=(const Iterator& other) const {
            return index != other.index;
        }
    };
    __host__ __device__ Iterator begin() const { return {this, 0}; }
    __host__ __device__ Iterator end() const { return {this, size_}; }

private:
    template <class>
    friend class DeviceSpan;
    friend struct SpanCopies;

    T* elements_ = nullptr;
    int size_ = 0;
    AccessLog* log_ = nullptr;  // set by the grader
};

}  // namespace rb
