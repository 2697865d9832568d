#include "common/device/emulated/runtime/device.h"

#include <array>
#include <map>

#include "common/device/emulated/runtime/allocations.h"
#include "common/device/emulated/runtime/call.h"
#include "common/device/emulated/runtime/memory.h"

namespace rb::emulated {
namespace {

// By cudaLimit.
constexpr std::array<std::size_t, 3> default_limits{1024, 8'650'752, 8 << 20};
std::array<std::size_t, 3> limits = default_limits;

std::size_t& limit_of(cudaLimit limit) {
    require(limit >= cudaLimitStackSize && limit <= cudaLimitMallocHeapSize);
    return limits[limit];
}

std::map<cudaDeviceAttr, std::size_t> attributes_of(const cudaDeviceProp& device) {
    return {{cudaDevAttrMaxThreadsPerBlock, device.maxThreadsPerBlock},
            {cudaDevAttrMaxBlockDimX, device.maxThreadsDim[0]},
            {cudaDevAttrMaxBlockDimY, device.maxThreadsDim[1]},
            {cudaDevAttrMaxBlockDimZ, device.maxThreadsDim[2]},
            {cudaDevAttrMaxGridDimX, device.maxGridSize[0]},
            {cudaDevAttrMaxGridDimY, device.maxGridSize[1]},
            {cudaDevAttrMaxGridDimZ, device.maxGridSize[2]},
            {cudaDevAttrMaxSharedMemoryPerBlock, device.sharedMemPerBlock},
            {cudaDevAttrTotalConstantMemory, device.totalConstMem},
            {cudaDevAttrWarpSize, device.warpSize},
            {cudaDevAttrMaxPitch, device.memPitch},
            {cudaDevAttrMaxRegistersPerBlock, device.regsPerBlock},
            {cudaDevAttrClockRate, device.clockRate},
            {cudaDevAttrTextureAlignment, device.textureAlignment},
            {cudaDevAttrGpuOverlap, device.deviceOverlap},
            {cudaDevAttrMultiProcessorCount, device.multiProcessorCount},
            {cudaDevAttrKernelExecTimeout, device.kernelExecTimeoutEnabled},
            {cudaDevAttrIntegrated, device.integrated},
            {cudaDevAttrCanMapHostMemory, device.canMapHostMemory},
            {cudaDevAttrComputeMode, device.computeMode},
            {cudaDevAttrConcurrentKernels, device.concurrentKernels},
            {cudaDevAttrEccEnabled, device.ECCEnabled},
            {cudaDevAttrMemoryClockRate, device.memoryClockRate},
            {cudaDevAttrGlobalMemoryBusWidth, device.memoryBusWidth},
            {cudaDevAttrL2CacheSize, device.l2CacheSize},
            {cudaDevAttrMaxThreadsPerMultiProcessor, device.maxThreadsPerMultiProcessor},
            {cudaDevAttrAsyncEngineCount, device.asyncEngineCount},
            {cudaDevAttrUnifiedAddressing, device.unifiedAddressing},
            {cudaDevAttrComputeCapabilityMajor, device.major},
            {cudaDevAttrComputeCapabilityMinor, device.minor},
            {cudaDevAttrStreamPrioritiesSupported, device.streamPrioritiesSupported},
            {cudaDevAttrMaxSharedMemoryPerMultiprocessor, device.sharedMemPerMultiprocessor},
            {cudaDevAttrMaxRegistersPerMultiprocessor, device.regsPerMultiprocessor},
            {cudaDevAttrManagedMemory, device.managedMemory},
            {cudaDevAttrHostNativeAtomicSupported, device.hostNativeAtomicSupported},
            {cudaDevAttrPageableMemoryAccess, device.pageableMemoryAccess},
            {cudaDevAttrConcurrentManagedAccess, device.concurrentManagedAccess},
            {cudaDevAttrCooperativeLaunch, device.cooperativeLaunch},
            {cudaDevAttrMaxSharedMemoryPerBlockOptin, device.sharedMemPerBlockOptin},
            {cudaDevAttrHostRegisterSupported, device.hostRegisterSupported},
            {cudaDevAttrMaxBlocksPerMultiprocessor, device.maxBlocksPerMultiProcessor},
            {cudaDevAttrReservedSharedMemoryPerBlock, device.reservedSharedMemPerBlock},
            {cudaDevAttrMemoryPoolsSupported, device.memoryPoolsSupported}};
}

// Queries work even after a kernel's fault, so only a failure goes through runtime_call.
template <class T>
cudaError_t answer(T* result, const T& value, int device = 0) {
    if (device != 0) return runtime_call([] { throw Failure{cudaErrorInvalidDevice}; });
    if (result == nullptr) return runtime_call([] { throw Failure{cudaErrorInvalidValue}; });
    *result = value;
    return cudaSuccess;
}

}  // namespace

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"  // the other fields are 0

const cudaDeviceProp& device_properties() {
    static const cudaDeviceProp properties{.name = "Renderbook emulated device",
                                           .major = 9,
                                           .multiProcessorCount = 16,
                                           .warpSize = warpSize,
                                           .maxThreadsPerBlock = max_threads_per_block,
                                           .maxThreadsDim = {1024, 1024, 64},
                                           .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX},
                                           .maxThreadsPerMultiProcessor = 2048,
                                           .maxBlocksPerMultiProcessor = 32,
                                           .regsPerBlock = 65536,
                                           .regsPerMultiprocessor = 65536,
                                           .totalGlobalMem = total_device_bytes(),
                                           .totalConstMem = 65536,
                                           .memPitch = INT32_MAX,
                                           .textureAlignment = 512,
                                           .sharedMemPerBlock = default_shared_bytes,
                                           .sharedMemPerBlockOptin = max_shared_bytes,
                                           .sharedMemPerMultiprocessor = 233472,
                                           .reservedSharedMemPerBlock = 1024,
                                           .clockRate = 1'000'000,
                                           .memoryClockRate = 1'000'000,
                                           .memoryBusWidth = 64,
                                           .l2CacheSize = 1 << 22,
                                           .asyncEngineCount = 1,
                                           .deviceOverlap = 1,
                                           .concurrentKernels = 1,
                                           .cooperativeLaunch = 1,
                                           .streamPrioritiesSupported = 1,
                                           .canMapHostMemory = 1,
                                           .hostRegisterSupported = 1,
                                           .unifiedAddressing = 1,
                                           .memoryPoolsSupported = 1,
                                           .managedMemory = 1,
                                           .concurrentManagedAccess = 1};
    return properties;
}

std::size_t device_limit(cudaLimit limit) {
    return limit_of(limit);
}

}  // namespace rb::emulated

using namespace rb::emulated;

cudaError_t cudaGetDeviceCount(int* count) {
    return answer(count, 1);
}

cudaError_t cudaGetDevice(int* device) {
    return answer(device, 0);
}

cudaError_t cudaSetDevice(int device) {
    return runtime_call([&] { require(device == 0, cudaErrorInvalidDevice); });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return cudaGetDevice(device);
}

cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) {
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return answer(properties, device_properties(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    const auto attributes = attributes_of(device_properties());
    const auto found = attributes.find(attribute);
    if (found == attributes.end()) {
        return runtime_call([] { throw Failure{cudaErrorInvalidValue}; });
    }
    return answer(value, static_cast<int>(found->second), device);
}

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
    return answer(can_access, 0, device | peer);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
    return cudaDeviceDisablePeerAccess(peer);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return runtime_call([&] {
        throw Failure{peer == 0 ? cudaErrorPeerAccessUnsupported : cudaErrorInvalidDevice};
    });
}

cudaError_t cudaDriverGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit) {
    return runtime_call([&] { result_at(value) = limit_of(limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
    return runtime_call([&] { limit_of(limit) = value; });
}

cudaError_t cudaDeviceReset() {
    forget_fault();
    return runtime_call([] {
        wait_for_device();
        free_all_memory();
        limits = default_limits;
    });
}
