// An array that is freed with its owner. It is in device memory, unless it is asked to be elsewhere.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/device/memory.h"
#include "common/device/span.h"

namespace rb {

template <class T>
void upload(const std::vector<T>& values, DeviceSpan<T> to, Memory memory = Memory::device) {
    if (std::ssize(values) != to.size()) {
        throw DeviceError("an upload must be as long as its buffer");
    }
    copy_bytes(to.data(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice, memory);
}

template <class T>
std::vector<std::remove_const_t<T>> download(DeviceSpan<T> from, Memory memory = Memory::device) {
    std::vector<std::remove_const_t<T>> values(from.size());
    copy_bytes(values.data(), from.data(), values.size() * sizeof(T), cudaMemcpyDeviceToHost,
               memory);
    return values;
}

template <class T>
void fill_with_zeros(DeviceSpan<T> span, Memory memory) {
    set_bytes(span.data(), 0, span.size() * sizeof(T), memory);
}

// Sets every bit.
template <class T>
void fill_with_ones(DeviceSpan<T> span, Memory memory) {
    set_bytes(span.data(), 0xFF, span.size() * sizeof(T), memory);
}

template <class T>
class DeviceBuffer {
    static_assert(std::is_trivially_copyable_v<T>, "device memory is copied byte by byte");

public:
    // Every byte starts as 0xFF, which is NaN as a float, so output that was never written is easy
    // to see.
    explicit DeviceBuffer(int size, Memory memory = Memory::device)
        : elements_(allocate(size, memory)), size_(size) {
        fill_with_ones();
    }

    explicit DeviceBuffer(const std::vector<T>& values, Memory memory = Memory::device)
        : elements_(allocate(values.size(), memory)), size_(static_cast<int>(values.size())) {
        upload(values);
    }

    void upload(const std::vector<T>& values) { rb::upload<T>(values, *this, memory()); }
    std::vector<T> download() const { return rb::download<const T>(*this, memory()); }

    void fill_with_zeros() { rb::fill_with_zeros<T>(*this, memory()); }
    void fill_with_ones() { rb::fill_with_ones<T>(*this, memory()); }

    // Its first `count` elements. If it is shorter than that, it loses what it holds, and grows with an
    // eighth to spare.
    DeviceSpan<T> room_for(std::size_t count) {
        constexpr std::size_t most = std::numeric_limits<int>::max();
        if (count > most) throw DeviceError("a buffer would need more than 2^31 elements");
        if (std::cmp_greater(count, size_)) {
            *this = DeviceBuffer(0, memory());  // so that the old and the new need not fit together
            *this = DeviceBuffer(static_cast<int>(std::min(count + count / 8, most)), memory());
        }
        return part(0, static_cast<int>(count));
    }

    int size() const { return size_; }
    T* data() { return elements_.get(); }
    Memory memory() const { return elements_.get_deleter().memory; }

    DeviceSpan<T> part(int first, int count) { return DeviceSpan<T>(*this).part(first, count); }

    operator DeviceSpan<T>() { return {data(), size_}; }
    operator DeviceSpan<const T>() const { return {elements_.get(), size_}; }

private:
    struct Free {
        Memory memory;

        void operator()(T* elements) const { free_bytes(elements, memory); }
    };

    static std::unique_ptr<T, Free> allocate(std::size_t size, Memory memory) {
        return {static_cast<T*>(allocate_bytes(size * sizeof(T), memory)), Free{memory}};
    }

    std::unique_ptr<T, Free> elements_;
    int size_;
};

}  // namespace rb
