// What the loader and the unwinder know of the running program.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/device/emulated/kernel.h"

namespace rb::emulated {

// The return addresses of the active calls, from the inside out.
std::vector<const void*> call_stack();

// A part of a program or library: its code, its constants or its variables.
struct Segment {
    Bytes memory;
    bool is_writable;

    // These two are of the whole program or library.
    std::vector<Bytes> variables;
    std::span<std::byte> thread_variables;  // as the calling thread has them
};

std::optional<Segment> segment_at(const void* address);

}  // namespace rb::emulated
