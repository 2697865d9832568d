#include "common/device/emulated/runtime/errors.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "common/device/emulated/fault.h"
#include "common/device/emulated/observer.h"
#include "common/device/emulated/runtime/call.h"

namespace rb::emulated {
namespace {

struct ErrorText {
    cudaError_t error;
    const char* name;
    const char* meaning;
};

#define RENDERBOOK_ERROR(name, meaning) {name, #name, meaning}

// Programs print these, so they are a GPU's words.
constexpr ErrorText error_texts[]{
    RENDERBOOK_ERROR(cudaSuccess, "no error"),
    RENDERBOOK_ERROR(cudaErrorInvalidValue, "invalid argument"),
    RENDERBOOK_ERROR(cudaErrorMemoryAllocation, "out of memory"),
    RENDERBOOK_ERROR(cudaErrorInitializationError, "initialization error"),
    RENDERBOOK_ERROR(cudaErrorCudartUnloading, "driver shutting down"),
    RENDERBOOK_ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    RENDERBOOK_ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    RENDERBOOK_ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
    RENDERBOOK_ERROR(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    RENDERBOOK_ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    RENDERBOOK_ERROR(cudaErrorInsufficientDriver,
                     "CUDA driver version is insufficient for CUDA runtime version"),
    RENDERBOOK_ERROR(cudaErrorDevicesUnavailable,
                     "CUDA-capable device(s) is/are busy or unavailable"),
    RENDERBOOK_ERROR(cudaErrorInvalidDeviceFunction, "invalid device function"),
    RENDERBOOK_ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    RENDERBOOK_ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
    RENDERBOOK_ERROR(cudaErrorNoKernelImageForDevice,
                     "no kernel image is available for execution on the device"),
    RENDERBOOK_ERROR(cudaErrorPeerAccessUnsupported,
                     "peer access is not supported between these two devices"),
    RENDERBOOK_ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    RENDERBOOK_ERROR(cudaErrorNotReady, "device not ready"),
    RENDERBOOK_ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    RENDERBOOK_ERROR(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    RENDERBOOK_ERROR(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    RENDERBOOK_ERROR(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    RENDERBOOK_ERROR(cudaErrorAssert, "device-side assert triggered"),
    RENDERBOOK_ERROR(cudaErrorHostMemoryAlreadyRegistered,
                     "part or all of the requested memory range is already mapped"),
    RENDERBOOK_ERROR(cudaErrorHostMemoryNotRegistered,
                     "pointer does not correspond to a registered memory region"),
    RENDERBOOK_ERROR(cudaErrorMisalignedAddress, "misaligned address"),
    RENDERBOOK_ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    RENDERBOOK_ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    RENDERBOOK_ERROR(cudaErrorNotSupported, "operation not supported"),
    RENDERBOOK_ERROR(cudaErrorUnknown, "unknown error")};

ErrorText text_of(cudaError_t error) {
    const auto* found = std::ranges::find(error_texts, error, &ErrorText::error);
    if (found != std::end(error_texts)) return *found;
    return {error, "unrecognized error code", "unrecognized error code"};
}

thread_local cudaError_t last_error = cudaSuccess;
cudaError_t kernel_fault = cudaSuccess;
Failure last_failure{cudaSuccess};

cudaError_t record(const Failure& failure) {
    if (!runs_whole_program && (kernel_fault == cudaSuccess || failure.error == kernel_fault)) {
        last_failure = failure;
    }
    return last_error = failure.error;
}

}  // namespace

bool runs_whole_program = false;

std::recursive_mutex& device_mutex() {
    static std::recursive_mutex mutex;
    return mutex;
}

cudaError_t runtime_call(const std::function<void()>& body) {
    if (in_kernel()) {
        fault("a kernel called a function of the CUDA runtime, which only the host can call");
    }
    const std::scoped_lock turn(device_mutex());
    if (kernel_fault != cudaSuccess && runs_whole_program) return last_error = kernel_fault;
    try {
        body();
    } catch (const Failure& failure) {
        if (observer != nullptr && !failure.mistake.empty()) observer->call_refused(failure);
        return record(failure);
    }
    return cudaSuccess;
}

void require(bool condition, cudaError_t error) {
    if (!condition) throw Failure{error};
}

void fail_launch(const Failure& failure, bool is_fault) {
    if (is_fault) kernel_fault = failure.error;
    record(failure);
    if (failure.mistake.empty()) return;
    if (observer != nullptr) {
        observer->launch_failed(failure);
    } else if (runs_whole_program && is_fault) {
        std::fflush(stdout);
        fmt::print(stderr, "The emulated device stopped a kernel: {}\n", failure.detail);
    }
}

cudaError_t last_fault() {
    return kernel_fault;
}

void forget_fault() {
    kernel_fault = cudaSuccess;
}

}  // namespace rb::emulated

using namespace rb::emulated;

cudaError_t cudaGetLastError() {
    const cudaError_t error = std::exchange(last_error, cudaSuccess);
    if (runs_whole_program || kernel_fault == cudaSuccess) return error;
    return std::exchange(kernel_fault, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() {
    return last_error;
}

const char* cudaGetErrorName(cudaError_t error) {
    return text_of(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
    const bool has_detail =
        !runs_whole_program && error == last_failure.error && !last_failure.detail.empty();
    return has_detail ? last_failure.detail.c_str() : text_of(error).meaning;
}
