// A program that makes the mistake which its argument names, and prints the error code that it gets.
// The comment `// name` is on the line that the finding must name.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include <cooperative_groups.h>

__constant__ int table[4];
int host_array[4];

struct Shape {
    __host__ __device__ virtual int corners() const { return 3; }
};

__global__ void store(int* values) {
    values[threadIdx.x] = 1;  // null_pointer host_pointer host_variable past_the_end
}

__global__ void count(int* total) {
    *total += 1;  // race
}

__global__ void skip_barrier(int* values) {
    if (threadIdx.x < 5) __syncthreads();  // barrier
    values[threadIdx.x] = 1;
}

__global__ void __launch_bounds__(16) bounded() {}

__global__ void share_much(int* values) {
    __shared__ int fixed[10240];
    fixed[threadIdx.x] = values[0];
    __syncthreads();
    values[threadIdx.x] = fixed[values[1]];
}

__global__ void misaligned(int* values) {
    *reinterpret_cast<int*>(reinterpret_cast<char*>(values) + 1) = 1;  // misaligned
}

__device__ int swap_in(int* staged, int value) {
    staged[threadIdx.x] = value;
    __syncthreads();  // helper_in_branches
    return staged[threadIdx.x ^ 1];
}

__global__ void call_in_branches(int* values) {
    __shared__ int staged[32];
    if (threadIdx.x < 10) {
        values[threadIdx.x] = swap_in(staged, 1);
    } else {
        values[threadIdx.x] = 2 * swap_in(staged, 2);
    }
}

__global__ void mix_warp_functions(int* values) {
    if (threadIdx.x < 16) {
        values[threadIdx.x] = __shfl_sync(~0U, 7, 20);
    } else {
        values[threadIdx.x] = __ballot_sync(~0U, 1);  // mixed_warp_functions
    }
}

__global__ void divide(int* values, int divisor) {
    values[0] = 5 / divisor;  // division
}

__global__ void insist([[maybe_unused]] int value) {
    assert(value == 1);
}

__global__ void wait_for_grid() {
    cooperative_groups::this_grid().sync();  // grid_barrier
}

__global__ void ask(const Shape* shape, int* out) {
    *out = shape->corners();  // host_object
}

__global__ void overrun_heap(int** kept, int count) {
    int* values = *kept = new int[count];
    values[count] = 1;  // past_the_heap_block
}

void make_host_mistake(std::string_view name, int* values) {
    int big[64]{};
    if (name == "long_copy") {
        cudaMemcpy(values, big, sizeof big, cudaMemcpyHostToDevice);  // long_copy
    }
    if (name == "long_fill") cudaMemset(values + 1, 0, 128);                      // long_fill
    if (name == "swapped") cudaMemcpy(big, values, 128, cudaMemcpyHostToDevice);  // swapped
    if (name == "direction") {
        cudaMemcpy(big, values, 128, static_cast<cudaMemcpyKind>(7));  // direction
    }
    if (name == "long_symbol") cudaMemcpyToSymbol(table, big, 8, 12);                // long_symbol
    if (name == "not_a_symbol") cudaMemcpyToSymbol(&table, big, 4);                  // not_a_symbol
    if (name == "free_host") cudaFree(big);                                          // free_host
    if (name == "free_middle") cudaFree(values + 1);                                 // free_middle
    if (name == "no_event") cudaEventRecord(nullptr);                                // no_event
    if (name == "double_free" && cudaFree(values) == cudaSuccess) cudaFree(values);  // double_free
    if (name == "host_reads") std::printf("%d\n", values[1]);                        // host_reads
    if (name == "host_copies") std::memcpy(big, values, name.size());                // host_copies
    if (name == "host_frees") std::free(values);                                     // host_frees
    if (name == "host_crashes") std::printf("%d\n", *std::getenv("NO SUCH NAME"));   // host_crashes
    std::printf("%d\n", big[0]);
}

void make_kernel_mistake(std::string_view name, int* values) {
    int on_host[4]{};
    if (name == "no_blocks") store<<<0, 32>>>(values);           // no_blocks
    if (name == "bounds") bounded<<<1, 32>>>();                  // bounds
    if (name == "shared") share_much<<<1, 32, 40960>>>(values);  // shared
    if (name == "null_pointer") store<<<1, 1>>>(nullptr);
    if (name == "host_pointer") store<<<1, 1>>>(on_host);
    if (name == "host_variable") store<<<1, 1>>>(host_array);
    if (name == "past_the_end") store<<<1, 33>>>(values);
    if (name == "race") count<<<2, 32>>>(values);
    if (name == "barrier") skip_barrier<<<1, 32>>>(values);
    if (name == "misaligned") misaligned<<<1, 1>>>(values);
    if (name == "helper_in_branches") call_in_branches<<<1, 32>>>(values);
    if (name == "mixed_warp_functions") mix_warp_functions<<<1, 32>>>(values);
    if (name == "division") divide<<<1, 1>>>(values, 0);
    if (name == "assertion") insist<<<1, 1>>>(0);
    if (name == "grid_barrier") wait_for_grid<<<2, 1>>>();
    if (name == "past_the_heap_block") overrun_heap<<<1, 1>>>(reinterpret_cast<int**>(values), 4);
    if (name == "host_object") {
        const Shape shape;
        cudaMemcpy(values, static_cast<const void*>(&shape), sizeof shape, cudaMemcpyHostToDevice);
        ask<<<1, 1>>>(reinterpret_cast<Shape*>(values), values + 8);
    }
    if (name == "row_pointers") cudaMalloc(reinterpret_cast<int**>(values), 4);  // row_pointers
    if (name == "no_wait_for_copy") {
        int* pinned = nullptr;
        cudaMallocHost(&pinned, 128);
        cudaMemcpyAsync(pinned, values, 128, cudaMemcpyDeviceToHost);
        std::printf("%d\n", pinned[5]);  // no_wait_for_copy
    }
    if (name == "no_wait") {
        cudaMallocManaged(&values, sizeof(int));
        store<<<1, 1>>>(values);
        std::printf("%d\n", *values);  // no_wait
    }
}

int main(int /*count*/, char** arguments) {
    int* values = nullptr;
    cudaMalloc(&values, 128);
    cudaMemset(values, 0, 128);
    make_host_mistake(arguments[1], values);
    make_kernel_mistake(arguments[1], values);
    cudaDeviceSynchronize();
    std::printf("error %d\n", cudaGetLastError());
}
