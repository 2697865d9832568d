// Streams and events. Each call finishes its work before it returns. That is one of the orders in
// which a GPU may do the work, so there is never anything left to wait for.
#pragma once

#include "common/device/emulated/runtime/errors.h"

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* data);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* data);

#define CUDART_CB
#define cudaStreamLegacy cudaStream_t()
#define cudaStreamPerThread cudaStream_t()

constexpr int cudaStreamDefault = 0, cudaStreamNonBlocking = 1;
constexpr int cudaEventDefault = 0, cudaEventBlockingSync = 1, cudaEventDisableTiming = 2;
constexpr int cudaEventRecordDefault = 0, cudaEventWaitDefault = 0;

extern "C" {

cudaError_t cudaDeviceSynchronize();
cudaError_t cudaThreadSynchronize();  // its name before CUDA 13

cudaError_t cudaStreamCreate(cudaStream_t* stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags);

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = cudaEventDefault);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end);

}  // extern "C"

namespace rb::emulated {

// Throws a Failure unless the stream is the default one, or was created and not destroyed.
void require_stream(cudaStream_t stream);

// On a GPU, the host would wait here for the kernels that it has launched.
void wait_for_device();

// Whether the program has asked for the time between two events.
extern bool has_timed_events;

}  // namespace rb::emulated
