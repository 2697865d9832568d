// Times every kernel of a process on a real GPU, through CUPTI. The driver loads this library when
// CUDA_INJECTION64_PATH names it, so the program needs no change. measure.cpp reads what it writes.
#include "common/profiler/kernel_timer.h"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <mutex>

#include <cupti.h>

namespace {

std::mutex mutex;  // CUPTI may call from a thread of its own
std::ofstream times;

// Later versions of these records only add fields at the end.
using DeviceRecord = CUpti_ActivityDevice4;
using KernelRecord = CUpti_ActivityKernel9;

void write(const CUpti_Activity* record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_DEVICE) {
        const auto& card = *reinterpret_cast<const DeviceRecord*>(record);
        times << "card\t" << card.id << '\t' << card.name << '\n';
    } else if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const auto& kernel = *reinterpret_cast<const KernelRecord*>(record);
        times << "kernel\t" << kernel.deviceId << '\t' << kernel.name << '\t' << kernel.start
              << '\t' << kernel.end << '\n';
    }
}

void CUPTIAPI give_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* max_records) {
    *size = std::size_t{1} << 22;
    *buffer = new std::uint8_t[*size];
    *max_records = 0;  // as many as fit
}

void CUPTIAPI take_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                          std::size_t /*size*/, std::size_t used) {
    const std::scoped_lock lock(mutex);
    CUpti_Activity* record = nullptr;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        write(record);
    }
    times.flush();
    delete[] buffer;
}

bool succeeded(CUptiResult result) {
    const char* message = "CUPTI has failed";
    if (result == CUPTI_SUCCESS) return true;
    cuptiGetResultString(result, &message);
    times << "error\t" << message << '\n' << std::flush;
    return false;
}

}  // namespace

// The driver calls this by name, before the process first uses the GPU.
extern "C" int InitializeInjection() {  // NOLINT(readability-identifier-naming)
    const char* file = std::getenv(rb::profiler::kernel_times_variable);
    if (file == nullptr) return 1;
    times.open(file, std::ios::app);
    if (succeeded(cuptiActivityRegisterCallbacks(give_buffer, take_buffer)) &&
        succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_DEVICE)) &&
        succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL))) {
        std::atexit([] { cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); });
    }
    return 1;
}
