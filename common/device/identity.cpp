#include "common/device/identity.h"

#include <cstdlib>

#include <fmt/format.h>
#include <omp.h>

#include "common/device/check.h"
#include "common/system/text.h"

namespace rb {

std::string device_name() {
#ifdef RENDERBOOK_EMULATED
    return "emulated";
#else
    if (const cudaError_t error = cudaSetDevice(0); error != cudaSuccess) {
        throw DeviceError(fmt::format(
            "no GPU can be used ({}); the emulated build needs none: RENDERBOOK_DEVICE=emulated",
            cudaGetErrorString(error)));
    }
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0));
    return properties.name;
#endif
}

std::string device_and_reason() {
    const char* reason = std::getenv("RENDERBOOK_DEVICE_REASON");
    return reason == nullptr ? device_name() : fmt::format("{} ({})", device_name(), reason);
}

std::string host_name() {
    return fmt::format("CPU, {}", count_of(omp_get_max_threads(), "thread"));
}

}  // namespace rb
