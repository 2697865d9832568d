// What a task's module exports: a symbol for each of the task's functions.
#pragma once

#include "common/device/check.h"

namespace rb {

template <auto task>
struct EntryPoint;

// A module links a CUDA runtime of its own, and only that one knows about its failed launches.
template <class... Parameters, void (*task)(Parameters...)>
struct EntryPoint<task> {
    static void call(Parameters... arguments) {
        task(arguments...);
        check_launch();
    }
};

}  // namespace rb

// This goes before the learner's code, where `task` can mean only the contract's declaration.
// A definition with another signature leaves that one undefined, and the module does not link.
// `caller` is the namespace of the EntryPoint: a lab calls the one above, and the grader its own.
#define RENDERBOOK_ENTRY_POINT(caller, lab, task)                                  \
    extern "C" [[gnu::visibility("default")]] void* renderbook_##task() {          \
        return reinterpret_cast<void*>(&caller::EntryPoint<&rb::lab::task>::call); \
    }
