// Times the host's calls and Thrust's algorithms on arrays of words. Under `exec` on a GPU, it prints the
// table in common/profiler/host_prices.cpp. Under `profile`, it prints what the simulator charges.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

namespace {

constexpr int min_words = 1 << 10;
constexpr int max_words = 1 << 24;

using Call = std::function<void(int words)>;

struct Scramble {
    __host__ __device__ unsigned operator()(unsigned value) const {
        return value * 2654435761U + 1;
    }
};

struct IsOdd {
    __host__ __device__ bool operator()(unsigned value) const { return value % 2 == 1; }
};

__global__ void nothing() {}

float us_of(const Call& call, int words) {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    call(words);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float ms = 0;
    cudaEventElapsedTime(&ms, start, stop);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return 1000 * ms;
}

void print_medians(const char* name, const Call& call, const Call& prepare = nullptr) {
    std::printf("\n%-24s", name);
    for (int words = min_words; words <= max_words; words *= 4) {
        std::vector<float> us(21);
        for (float& time : us) {
            if (prepare) prepare(words);
            time = us_of(call, words);
        }
        std::ranges::sort(us);
        std::printf("%10.1f", us[us.size() / 2]);
    }
}

void time_runtime(void* in, void* out) {
    std::vector<unsigned> on_host(max_words, 1);
    void* pinned = nullptr;
    cudaMallocHost(&pinned, max_words * sizeof(unsigned));
    const auto copy = [](void* to, const void* from, cudaMemcpyKind kind) {
        return [=](int words) { cudaMemcpy(to, from, words * sizeof(unsigned), kind); };
    };
    print_medians("the events alone", [](int) {});
    print_medians("a launch", [](int) { nothing<<<1, 1>>>(); });
    print_medians("a launch and a wait", [](int) {
        nothing<<<1, 1>>>();
        cudaDeviceSynchronize();
    });
    print_medians("cudaMalloc and cudaFree", [](int words) {
        void* memory = nullptr;
        cudaMalloc(&memory, words * sizeof(unsigned));
        cudaFree(memory);
    });
    print_medians("a copy to the host", copy(on_host.data(), in, cudaMemcpyDeviceToHost));
    print_medians("a copy from the host", copy(out, on_host.data(), cudaMemcpyHostToDevice));
    print_medians("a copy to pinned memory", copy(pinned, in, cudaMemcpyDeviceToHost));
    print_medians("a copy on the device", copy(out, in, cudaMemcpyDeviceToDevice));
    print_medians("cudaMemset", [&](int words) { cudaMemset(out, 1, words * sizeof(unsigned)); });
    cudaFreeHost(pinned);
}

void time_thrust(thrust::device_ptr<unsigned> in, thrust::device_ptr<unsigned> out) {
    const auto scramble = [&](int words) { thrust::transform(in, in + words, out, Scramble()); };
    print_medians("transform", scramble);
    print_medians("reduce", [&](int words) { static_cast<void>(thrust::reduce(in, in + words)); });
    print_medians("exclusive_scan",
                  [&](int words) { thrust::exclusive_scan(in, in + words, out); });
    print_medians("copy_if", [&](int words) { thrust::copy_if(in, in + words, out, IsOdd()); });
    print_medians(
        "sort_by_key", [&](int words) { thrust::sort_by_key(out, out + words, in); }, scramble);
}

}  // namespace

int main() try {
    thrust::device_vector<unsigned> in(max_words);
    thrust::device_vector<unsigned> out(max_words);
    const thrust::device_vector<unsigned> small(1);  // as most programs have one
    thrust::sequence(in.begin(), in.end());
    std::printf("%-24s", "Microseconds, for words:");
    for (int words = min_words; words <= max_words; words *= 4) {
        std::printf("%10d", words);
    }
    time_runtime(in.data().get(), out.data().get());
    time_thrust(in.data(), out.data());
    std::puts("");
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
