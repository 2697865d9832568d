// Owns many buffers in one kind of memory, so that a frame or a scene can be a plain struct of spans.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/device/buffer.h"

namespace rb {

// Lets the CPU and the GPU each keep a copy of managed memory that neither writes.
void mark_read_only(const void* managed, std::size_t bytes);

class Arena {
public:
    explicit Arena(Memory memory) : memory_(memory) {}

    // An arena that allocates nothing and returns empty spans. It only adds up bytes(), so that a
    // job which does not fit can be refused before it starts.
    static Arena dry_run() { return {}; }

    // As in a DeviceBuffer, every byte starts as 0xFF.
    template <class T>
    DeviceSpan<T> allocate(int count) {
        bytes_ += 1.0 * count * sizeof(T);
        if (!memory_) return {};
        return keep(DeviceBuffer<T>(count, *memory_));
    }

    // Makes `values` readable from this memory. The host needs no copy, so they must outlive the arena.
    template <class T>
    DeviceSpan<const T> share(const std::vector<T>& values) {
        if (!memory_ || memory_ == Memory::host) return host_span(values);
        const DeviceSpan<const T> copy = keep(DeviceBuffer<T>(values, *memory_));
        if (memory_ == Memory::managed) mark_read_only(copy.data(), values.size() * sizeof(T));
        return copy;
    }

    double bytes() const { return bytes_; }

private:
    Arena() = default;

    template <class T>
    DeviceSpan<T> keep(DeviceBuffer<T> buffer) {
        const auto kept = std::make_shared<DeviceBuffer<T>>(std::move(buffer));
        buffers_.push_back(kept);
        return *kept;
    }

    std::optional<Memory> memory_;
    std::vector<std::shared_ptr<void>> buffers_;
    double bytes_ = 0;
};

}  // namespace rb
