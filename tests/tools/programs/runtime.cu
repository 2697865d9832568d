// The runtime API: devices, memory, streams and occupancy.
#include <array>
#include <string>
#include <thread>
#include <vector>

#include <cuda.h>
#include <device_launch_parameters.h>

#include "tests/tools/programs/expect.h"

__constant__ int weights[4];
__device__ int totals[4];
__managed__ int counters[4] = {1, 2, 3, 4};

namespace {

__global__ void add_one(int* values) {
    __shared__ int staged[2560];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[threadIdx.x] + 1;
}

__global__ void weigh() {
    totals[threadIdx.x] = weights[threadIdx.x] * counters[threadIdx.x];
}

__global__ void __launch_bounds__(96) use_dynamic_shared(int* out, int last) {
    extern __shared__ int dynamic[];
    dynamic[last] = 7;
    *out = dynamic[last];
}

// For errors that are nobody's mistake.
bool fails_with(cudaError_t expected, cudaError_t error) {
    return error == expected && cudaPeekAtLastError() == expected &&
           cudaGetLastError() == expected && cudaGetLastError() == cudaSuccess;
}

void check_device() {
    int count = 0;
    int value = 0;
    cudaDeviceProp device{};
    EXPECT(cudaGetDeviceCount(&count) == cudaSuccess && count >= 1);
    EXPECT(cudaGetDeviceProperties(&device, 0) == cudaSuccess && device.warpSize == 32);
    EXPECT(device.maxThreadsDim[2] == 64 && device.sharedMemPerBlock == 49152);
    cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0);
    EXPECT(value == device.multiProcessorCount);
    EXPECT(fails_with(cudaErrorInvalidDevice, cudaSetDevice(count)));
    EXPECT(CUDA_VERSION / 1000 == CUDART_VERSION / 1000);
    EXPECT(cudaGetErrorName(cudaErrorAssert) == std::string("cudaErrorAssert"));
    EXPECT(cudaGetErrorString(cudaErrorInvalidValue) == std::string("invalid argument"));
}

cudaMemoryType type_of(const void* pointer) {
    cudaPointerAttributes attributes{};
    cudaPointerGetAttributes(&attributes, pointer);
    return attributes.type;
}

void check_memory() {
    int* pinned = nullptr;
    int* rows = nullptr;
    std::size_t pitch = 0;
    EXPECT(fails_with(cudaErrorMemoryAllocation, cudaMalloc(&rows, std::size_t{1} << 50)) &&
           rows == nullptr);
    cudaMallocHost(&pinned, 6 * sizeof(int));
    cudaMallocPitch(&rows, &pitch, 3 * sizeof(int), 2);
    EXPECT(pitch == 512 && type_of(pinned) == cudaMemoryTypeHost &&
           type_of(rows) == cudaMemoryTypeDevice);
    EXPECT(type_of(new_ints(1)) == cudaMemoryTypeManaged &&
           type_of(&pitch) == cudaMemoryTypeUnregistered);

    const std::array values{1, 2, 3, 4, 5, 6};
    cudaMemcpy2D(rows, pitch, values.data(), 12, 12, 2, cudaMemcpyHostToDevice);
    add_one<<<1, 3>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(rows) + pitch));
    cudaMemcpy2D(pinned, 12, rows, pitch, 12, 2, cudaMemcpyDefault);
    add_one<<<1, 1>>>(pinned);
    wait_for_kernels();
    EXPECT(std::vector(pinned, pinned + 6) == std::vector{2, 2, 3, 5, 6, 7});
    EXPECT(cudaFreeHost(pinned) == cudaSuccess && cudaFree(rows) == cudaSuccess);

    std::vector<int> own(1024);
    int* mapped = nullptr;
    cudaHostRegister(own.data(), own.size() * sizeof(int), cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&mapped, own.data(), 0);
    add_one<<<1, 2>>>(mapped);
    wait_for_kernels();
    EXPECT(cudaHostUnregister(own.data()) == cudaSuccess && own[1] == 1);
    EXPECT(fails_with(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(own.data())));
}

void check_symbols() {
    std::array values{5, 6, 7, 8};
    int* address = nullptr;
    cudaMemcpyToSymbol(weights, values.data(), sizeof values);
    cudaMemcpyToSymbol(weights, values.data(), sizeof(int), 3 * sizeof(int),
                       cudaMemcpyHostToDevice);
    add_one<<<1, 1>>>(counters);
    weigh<<<1, 4>>>();
    cudaGetSymbolAddress(reinterpret_cast<void**>(&address), totals);
    add_one<<<1, 2>>>(address);
    cudaMemcpyFromSymbol(values.data(), totals, sizeof values);
    EXPECT(values == std::array{11, 13, 21, 20} && counters[0] == 2);
}

void check_streams() {
    std::array<cudaStream_t, 2> streams{};
    cudaEvent_t done = nullptr;
    cudaStreamCreate(streams.data());
    cudaStreamCreateWithFlags(&streams[1], cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
    int* values = nullptr;
    int* result = nullptr;
    cudaMallocHost(&result, sizeof(int));
    cudaMallocAsync(&values, sizeof(int), streams[0]);
    cudaMemsetAsync(values, 0, sizeof(int), streams[0]);
    add_one<<<1, 1, 0, streams[0]>>>(values);
    cudaEventRecord(done, streams[0]);
    cudaStreamWaitEvent(streams[1], done);
    add_one<<<1, 1, 0, streams[1]>>>(values);
    cudaMemcpyAsync(result, values, sizeof(int), cudaMemcpyDeviceToHost, streams[1]);
    cudaLaunchHostFunc(streams[1], [](void* data) { *static_cast<int*>(data) *= 10; }, result);
    EXPECT(cudaStreamSynchronize(streams[1]) == cudaSuccess && *result == 20);
    EXPECT(cudaStreamQuery(streams[1]) == cudaSuccess && cudaEventQuery(done) == cudaSuccess);
    EXPECT(cudaStreamDestroy(streams[0]) == cudaSuccess && cudaEventDestroy(done) == cudaSuccess);

    // Another host thread has its own copy of each __shared__ variable on the emulated device.
    for (int i = 0; i < 3; ++i) {
        std::thread([&] { add_one<<<1, 1>>>(values); }).join();
        add_one<<<1, 32>>>(new_ints(100 << i));
    }
    add_one<<<1, 1>>>(values);
    cudaMemcpy(result, values, sizeof(int), cudaMemcpyDeviceToHost);
    EXPECT(*result == 6);
}

void check_occupancy() {
    cudaFuncAttributes kernel{};
    cudaFuncGetAttributes(&kernel, add_one);
    EXPECT(kernel.sharedSizeBytes == 10240 && kernel.maxDynamicSharedSizeBytes == 38912);
    cudaFuncGetAttributes(&kernel, use_dynamic_shared);
    EXPECT(kernel.maxThreadsPerBlock == 96);

    int* out = new_ints(1);
    cudaFuncSetAttribute(use_dynamic_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    use_dynamic_shared<<<1, 1, 60000>>>(out, 14999);
    wait_for_kernels();
    EXPECT(*out == 7);

    cudaDeviceProp device{};
    cudaGetDeviceProperties(&device, 0);
    if (device.major != 9) return;  // the figures below are those of its multiprocessors
    const auto blocks = [](int threads, int shared_bytes) {
        int count = -1;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, add_one, threads, shared_bytes);
        return count;
    };
    EXPECT(blocks(32, 0) == 20 && blocks(100, 0) == 16 && blocks(1000, 0) == 2 &&
           blocks(1025, 0) == 0);
    EXPECT(blocks(32, 7000) == 12 && blocks(32, 38912) == 4 && blocks(32, 38913) == 0);
    int grid = 0;
    int block = 0;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, add_one, 0, 300);
    EXPECT(block == 256 && grid == 8 * device.multiProcessorCount);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, use_dynamic_shared);
    EXPECT(block == 64 && grid == 32 * device.multiProcessorCount);
}

}  // namespace

void check_runtime() {
    check_device();
    check_memory();
    check_symbols();
    check_streams();
    check_occupancy();
    int* old = new_ints(1);
    EXPECT(cudaDeviceReset() == cudaSuccess && fails_with(cudaErrorInvalidValue, cudaFree(old)));
}
