// An array in device memory, freed with its owner.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/device/check.h"
#include "common/device/span.h"

namespace rb {

template <class T>
void upload(const std::vector<T>& values, DeviceSpan<T> to) {
    if (std::ssize(values) != to.size()) {
        throw DeviceError("an upload must be as long as its buffer");
    }
    check(cudaMemcpy(to.data(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
}

template <class T>
std::vector<std::remove_const_t<T>> download(DeviceSpan<T> from) {
    std::vector<std::remove_const_t<T>> values(from.size());
    check(
        cudaMemcpy(values.data(), from.data(), values.size() * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
}

template <class T>
class DeviceBuffer {
    static_assert(std::is_trivially_copyable_v<T>, "device memory is copied byte by byte");

public:
    // Every byte starts as 0xFF, which is NaN as a float: output that was never written shows.
    explicit DeviceBuffer(int size) : elements_(allocate(size)), size_(size) { fill_with_ones(); }

    explicit DeviceBuffer(const std::vector<T>& values)
        : elements_(allocate(values.size())), size_(static_cast<int>(values.size())) {
        upload(values);
    }

    void upload(const std::vector<T>& values) { rb::upload<T>(values, *this); }
    std::vector<T> download() const { return rb::download<const T>(*this); }

    void fill_with_zeros() { check(cudaMemset(data(), 0, bytes())); }
    void fill_with_ones() { check(cudaMemset(data(), 0xFF, bytes())); }  // every bit

    // Its first `count` elements. If it is shorter than that, it loses what it holds, and grows with an
    // eighth to spare.
    DeviceSpan<T> room_for(std::size_t count) {
        constexpr std::size_t most = std::numeric_limits<int>::max();
        if (count > most) throw DeviceError("a buffer would need more than 2^31 elements");
        if (std::cmp_greater(count, size_)) {
            *this = DeviceBuffer(0);  // so that the old and the new need not fit together
            *this = DeviceBuffer(static_cast<int>(std::min(count + count / 8, most)));
        }
        return part(0, static_cast<int>(count));
    }

    int size() const { return size_; }
    T* data() { return elements_.get(); }

    DeviceSpan<T> part(int first, int count) { return DeviceSpan<T>(*this).part(first, count); }

    operator DeviceSpan<T>() { return {data(), size_}; }
    operator DeviceSpan<const T>() const { return {elements_.get(), size_}; }

private:
    struct Free {
        void operator()(T* elements) const { cudaFree(elements); }
    };

    static T* allocate(std::size_t size) {
        T* elements = nullptr;
        const cudaError_t error = cudaMalloc(&elements, size * sizeof(T));
        if (error == cudaErrorMemoryAllocation) {
            throw DeviceError("the device has no room for " +
                              std::to_string(size * sizeof(T) / 1000000) +
                              " MB more; try a smaller image or model");
        }
        check(error);
        return elements;
    }

    std::size_t bytes() const { return size_ * sizeof(T); }

    std::unique_ptr<T, Free> elements_;
    int size_;
};

}  // namespace rb
