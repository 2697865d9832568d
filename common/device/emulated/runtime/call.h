// What every function of the runtime has in common: it takes its turn on the device, and it reports
// failure as an error code.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "common/device/emulated/runtime/errors.h"

namespace rb::emulated {

// A GPU gives only a code. Where the program is to blame, we can also say why.
struct Failure {
    cudaError_t error;
    std::string mistake{};  // a sentence, or nothing if a correct program can get this error too
    std::string detail{};   // what happened this time
    std::string advice{};
    std::vector<const void*> calls{};  // where a kernel was; see call_stack()
};

// `exec` sets this. The device then acts as a GPU does: a kernel's fault fails all later calls,
// each code has its usual text, and new memory holds zeros. In a lab, cudaGetLastError recovers from a
// fault, cudaGetErrorString has the details, and new memory holds NaNs.
extern bool runs_whole_program;

// The host's threads use the device one at a time.
std::recursive_mutex& device_mutex();

// Runs `body`, and turns the Failure that it throws into the last error.
cudaError_t runtime_call(const std::function<void()>& body);

// Throws a Failure that is nobody's mistake.
void require(bool condition, cudaError_t error = cudaErrorInvalidValue);

// Where a function puts its result.
template <class T>
T& result_at(T* pointer) {
    require(pointer != nullptr);
    return *pointer;
}

// Records that a launch was refused, or that its kernel was stopped.
void fail_launch(const Failure& failure, bool is_fault);

// The error that stopped a kernel, until it is forgotten.
cudaError_t last_fault();
void forget_fault();

}  // namespace rb::emulated
