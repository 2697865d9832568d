// Where a loaded module's code and variables lie in memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/device/checker/debug_info.h"
#include "common/device/emulated/launch.h"

namespace rb::checker {

using emulated::Bytes;

class LoadedModule {
public:
    // `library` is what dlopen returned.
    explicit LoadedModule(void* library);

    // Its constants, and its __device__ and __constant__ variables.
    const std::vector<Bytes>& segments() const { return segments_; }

    // The calling thread's copy of the variable.
    Bytes memory_of(const ThreadVariable& variable) const;

    Site site_of(const void* code) const { return reinterpret_cast<std::uintptr_t>(code) - base_; }

    // The return addresses of its active calls, from the inside out.
    std::vector<Site> call_stack() const;

private:
    std::uintptr_t base_ = 0;
    std::size_t thread_storage_id_ = 0;
    std::vector<Bytes> segments_;
};

}  // namespace rb::checker
