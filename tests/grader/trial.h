// One call of a task, on buffers whose use by its kernels is counted.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "common/device/buffer.h"
#include "common/device/checker/kernel_checks.h"
#include "common/image/image_size.h"

namespace rb::grader {

class WatchedBytes {
public:
    // A list is an image of one row.
    WatchedBytes(std::string name, ImageSize shape, std::size_t element_bytes, bool is_output);

    std::int64_t accesses() const;

    // How many elements each thread was the last to touch.
    std::map<unsigned, int> elements_by_thread() const;

    // These fail the test.
    void require_all_written() const;
    void require_thread_per_element() const;
    void require_no_busy_thread() const;  // also passes if a copy wrote it, and no kernel

    void* data() const { return data_; }
    AccessLog* log() const { return log_; }
    int size() const { return size_; }

private:
    std::vector<ElementUse> uses() const;

    std::string name_;
    ImageSize shape_;
    int size_;
    DeviceBuffer<std::byte> bytes_;
    std::byte* data_ = bytes_.data();
    AccessLog* log_;
};

// A typed handle on a buffer that a Trial owns.
template <class T>
struct Watched {
    WatchedBytes* bytes;

    const WatchedBytes* operator->() const { return bytes; }
    operator DeviceSpan<T>() const {
        return {static_cast<T*>(bytes->data()), bytes->size(), bytes->log()};
    }
    operator DeviceSpan<const T>() const { return operator DeviceSpan<T>(); }

    void upload(const std::vector<T>& values) const { rb::upload<T>(values, *this); }

    // Fails the test unless every element was written.
    std::vector<T> download() const {
        bytes->require_all_written();
        return contents();
    }

    // An element that was not written has all bits set, which is NaN as a float.
    std::vector<T> contents() const { return rb::download<T>(*this); }
};

class Trial {
public:
    // `name` is what the contract calls the buffer.
    template <class T>
    Watched<T> output(const std::string& name, ImageSize shape) {
        return {&buffers_.emplace_back(name, shape, sizeof(T), /*is_output=*/true)};
    }

    template <class T>
    Watched<T> output(const std::string& name, std::size_t size) {
        return output<T>(name, ImageSize{static_cast<int>(size), 1});
    }

    template <class T>
    Watched<T> input(const std::string& name, const std::vector<T>& values) {
        const ImageSize shape{static_cast<int>(values.size()), 1};
        const Watched<T> buffer{
            &buffers_.emplace_back(name, shape, sizeof(T), /*is_output=*/false)};
        buffer.upload(values);
        return buffer;
    }

    // Waits for the task's kernels. Fails the test on a CUDA error, or a finding of the checks.
    void finish() const;

private:
    std::list<WatchedBytes> buffers_;
};

}  // namespace rb::grader
