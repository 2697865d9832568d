// How a buffer in device memory reaches a kernel.
#pragma once

#include <cstdint>
#include <type_traits>

#include <cuda_runtime.h>

#include "common/device/checked_index.h"

namespace rb {

// An address and a length. It owns nothing, so pass it by value. A task's spans are in device memory:
// host code may ask for their size and their address, but only kernels may index them. The CPU
// reference gets spans of memory that it can reach.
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
        : elements_(other.elements_), size_(other.size_), first_(other.first_), log_(other.log_) {}

    __host__ __device__ int size() const { return size_; }
    __host__ __device__ bool empty() const { return size_ == 0; }

    // For a kernel that takes a plain pointer, and for cudaMemcpy. It points into device memory.
    __host__ __device__ T* data() const {
#ifdef RENDERBOOK_CHECKED
        log_raw_pointer(log_);
#endif
        return elements_;
    }

    __host__ __device__ T& operator[](std::int64_t index) const {
#ifdef RENDERBOOK_CHECKED
        index = checked_index(elements_, index, size_, first_, log_);
#endif
        return elements_[index];
    }

    // `count` elements from `first` on, or as many of them as there are. Host code may ask too.
    __host__ __device__ DeviceSpan part(int first, int count) const {
        if (first < 0 || first > size_ || count < 0) return {};
        DeviceSpan span(elements_ + first, count < size_ - first ? count : size_ - first, log_);
        span.first_ = first_ + first;
        return span;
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

    T* elements_ = nullptr;
    int size_ = 0;
    int first_ = 0;             // in the log
    AccessLog* log_ = nullptr;  // set by the grader, on a GPU
};

// For the CPU reference: a span of a vector, or of another array in host memory.
template <class Values>
auto host_span(Values& values) {
    return DeviceSpan(values.data(), static_cast<int>(values.size()));
}

}  // namespace rb
