// Times the host's calls and Thrust's algorithms, in microseconds. Under `exec` on a GPU it prints what
// they take, and under `profile` what the simulator charges for them.
#include <algorithm>
#include <cstdio>
#include <vector>

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

namespace {

struct Scramble {
    __host__ __device__ unsigned operator()(unsigned value) const {
        return value * 2654435761U + 1;
    }
};

struct IsOdd {
    __host__ __device__ bool operator()(unsigned value) const { return value % 2 == 1; }
};

__global__ void nothing() {}

template <class Work>
void print_median(const char* name, int count, Work work) {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    std::vector<float> ms(11);
    for (float& time : ms) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&time, start, stop);
    }
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    std::ranges::sort(ms);
    std::printf("%-28s %9d %10.1f\n", name, count, 1000 * ms[ms.size() / 2]);
}

void time_calls(int count) {
    thrust::device_vector<unsigned> in(count);
    thrust::device_vector<unsigned> out(count);
    thrust::sequence(in.begin(), in.end());
    std::vector<unsigned> on_host(count);
    const std::size_t bytes = count * sizeof(unsigned);

    print_median("cudaMalloc and cudaFree", count, [&] {
        void* memory = nullptr;
        cudaMalloc(&memory, bytes);
        cudaFree(memory);
    });
    print_median("a copy to the host", count, [&] {
        cudaMemcpy(on_host.data(), in.data().get(), bytes, cudaMemcpyDeviceToHost);
    });
    const auto scramble = [&] { thrust::transform(in.begin(), in.end(), out.begin(), Scramble()); };
    print_median("transform", count, scramble);
    print_median("reduce", count, [&] { on_host[0] = thrust::reduce(in.begin(), in.end()); });
    print_median("exclusive_scan", count,
                 [&] { thrust::exclusive_scan(in.begin(), in.end(), out.begin()); });
    print_median("copy_if", count,
                 [&] { thrust::copy_if(in.begin(), in.end(), out.begin(), IsOdd()); });
    print_median("transform and sort_by_key", count, [&] {
        scramble();
        thrust::sort_by_key(out.begin(), out.end(), in.begin());
    });
}

}  // namespace

int main() try {
    std::printf("%-28s %9s %10s\n", "", "words", "µs");
    print_median("a launch and a wait", 0, [] {
        nothing<<<1, 1>>>();
        cudaDeviceSynchronize();
    });
    for (const int count : {1 << 10, 1 << 16, 1 << 19, 1 << 22}) {
        time_calls(count);
    }
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
