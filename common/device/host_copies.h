// Brings a frame's buffers to where the host can read them, so that one struct of spans serves for both.
#pragma once

#include <memory>
#include <vector>

#include "common/device/buffer.h"

namespace rb {

class HostCopies {
public:
    // `source` is the memory of the buffers that will be copied.
    explicit HostCopies(Memory source) : source_(source) {}

    // The copy lasts until clear(). A buffer that is in host memory already is returned as it is.
    template <class T>
    DeviceSpan<T> of(DeviceSpan<T> buffer) {
        if (source_ == Memory::host) return buffer;
        const auto copy = std::make_shared<decltype(download(buffer))>(download(buffer));
        copies_.push_back(copy);
        return host_span(*copy);
    }

    void clear() { copies_.clear(); }

private:
    Memory source_;
    std::vector<std::shared_ptr<void>> copies_;
};

}  // namespace rb
