// DeviceSpan's index check. It is compiled separately from the task, and so without hooks.
#define RENDERBOOK_CHECKED

#include "common/device/checked_index.h"

#include <fmt/format.h>

#include "common/device/emulated/fault.h"
#include "common/device/emulated/observer.h"

namespace rb {

bool emulated::task_includes_thrust = false;

std::int64_t checked_index(const void* elements, std::int64_t index, int size, int /*first*/,
                           AccessLog* /*log*/) {
    using namespace emulated;
    const bool is_inside = index >= 0 && index < size;
    const void* code = __builtin_return_address(0);
    const auto message = [&] {
        return fmt::format("index {} is outside a buffer of {} elements", index, size);
    };
    if (in_kernel()) {
        if (is_inside) return index;
        if (block_observer != nullptr) block_observer->buffer_overrun(elements, index, size, code);
        fault(message(), cudaErrorIllegalAddress);
    }
    // Here Thrust calls its functors on the host. Only the checker can tell whether this is one.
    if (!(observer != nullptr ? observer->is_called_by_thrust(code) : task_includes_thrust)) {
        throw DeviceError("host code indexed a DeviceSpan; only kernels can reach device memory");
    }
    if (!is_inside) throw DeviceError("in a Thrust functor, " + message());
    return index;
}

}  // namespace rb
