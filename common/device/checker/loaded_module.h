// Where a loaded module's code and variables lie in memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/device/checker/debug_info.h"
#include "common/device/emulated/kernel.h"

namespace rb::checker {

using emulated::Bytes;

class LoadedModule {
public:
    // `library` is what dlopen returned.
    explicit LoadedModule(void* library);

    // Its constants, and its __device__ and __constant__ variables.
    const std::vector<Bytes>& segments() const { return segments_; }

    // The calling thread's copy of the variable.
    Bytes memory_of(const Variable& variable) const;

    Site site_of(const void* code) const { return whole_.offset_of(code); }

    const void* address_of(std::size_t offset) const {
        return static_cast<const char*>(whole_.start) + offset;
    }
    bool holds(const void* address) const { return whole_.offset_of(address) < whole_.size; }

    // Those of the calls that are its own.
    std::vector<Site> sites_in(const std::vector<const void*>& calls) const;

private:
    Bytes whole_{};
    std::size_t thread_storage_id_ = 0;
    std::vector<Bytes> segments_;
};

}  // namespace rb::checker
