// For the functions that let the CPU reference stand in for a task.
#pragma once

#include "common/device/buffer.h"

namespace rb {

// Fills a buffer on the device with what `compute` writes to its twin on the host.
template <class T, class Compute>
void fill_on_host(DeviceSpan<T> output, Compute compute) {
    std::vector<T> values(output.size());
    compute(values);
    upload(values, output);
}

// For a buffer that is both read and written: a copy on the host, which goes back when it ends. As an
// argument, `*OnHost(span)` lasts until the call has returned.
template <class T>
class OnHost {
public:
    explicit OnHost(DeviceSpan<T> span) : span_(span), values_(download(span)) {}
    OnHost(const OnHost&) = delete;
    OnHost& operator=(const OnHost&) = delete;

    // A destructor must not throw. The stage's check of CUDA's last error reports a failure.
    ~OnHost() {
        cudaMemcpy(span_.data(), values_.data(), values_.size() * sizeof(T),
                   cudaMemcpyHostToDevice);
    }

    std::vector<T>& operator*() { return values_; }

private:
    DeviceSpan<T> span_;
    std::vector<T> values_;
};

}  // namespace rb
