// Right kernels that look as if they might be wrong. The checker must find nothing in any.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include "common/device/buffer.h"

#define RIGHT(name) extern "C" [[gnu::visibility("default")]] bool name()

namespace rb::right {

using Ints = DeviceSpan<int>;

constexpr int block = 64;
constexpr int blocks = 3;
constexpr int threads = blocks * block;
constexpr int block_sum = block * (block - 1) / 2;

__device__ int thread_number() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

// Runs a kernel on `threads` zeros, and returns what it made of one of them.
int result_of(void (*kernel)(Ints), int index = 0) {
    DeviceBuffer<int> buffer((std::vector<int>(threads)));
    kernel<<<blocks, block, block * sizeof(int)>>>(buffer);
    finish_kernels();
    return buffer.download()[index];
}

__global__ void halve(Ints out) {
    __shared__ int sums[block];
    const int i = threadIdx.x;
    sums[i] = i;
    for (int half = block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (i < half) sums[i] += sums[i + half];
    }
    if (i == 0) atomicAdd(&out[0], sums[0]);
}
RIGHT(reduction) {
    return result_of(halve) == blocks * block_sum;
}

__global__ void halve_and_leave(Ints out) {
    __shared__ int sums[block];
    const int i = threadIdx.x;
    sums[i] = i;
    for (int half = block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (i >= half) {
            out[thread_number()] = -1;
            return;
        }
        sums[i] += sums[i + half];
    }
    out[thread_number()] = sums[0];
}
RIGHT(threads_that_leave_a_loop) {
    return result_of(halve_and_leave, block) == block_sum;
}

__global__ void guard_then_wait(Ints out) {
    __shared__ int staged[block];
    const int i = threadIdx.x;
    if (i >= 10) {
        out[thread_number()] = -1;
        return;
    }
    staged[i] = i;
    __syncthreads();
    out[thread_number()] = staged[9 - i];
}
RIGHT(early_return) {
    return result_of(guard_then_wait) == 9;
}

__global__ void scan(Ints out) {
    extern __shared__ int partial[];
    const int i = threadIdx.x;
    partial[i] = 1;
    for (int step = 1; step < block; step *= 2) {
        __syncthreads();
        const int left = i >= step ? partial[i - step] : 0;
        __syncthreads();
        partial[i] += left;
    }
    out[thread_number()] = partial[i];
}
RIGHT(scan_in_dynamic_shared_memory) {
    return result_of(scan, threads - 1) == block;
}

__global__ void halve_in_warps(Ints out) {
    __shared__ int sums[block];
    const int i = threadIdx.x;
    sums[i] = 1;
    for (int half = 16; half > 0; half /= 2) {
        __syncwarp();
        if (i % 32 < half) sums[i] += sums[i + half];
    }
    if (i % 32 == 0) atomicAdd(&out[0], sums[i]);
}
RIGHT(syncwarp) {
    return result_of(halve_in_warps) == threads;
}

__global__ void shuffle_then_share(Ints out) {
    __shared__ int warp_sums[32];
    const int i = threadIdx.x;
    int sum = i;
    for (int step = 16; step > 0; step /= 2) {
        sum += __shfl_down_sync(~0U, sum, step);
    }
    if (i % 32 == 0) warp_sums[i / 32] = sum;
    __syncthreads();
    const int share = i < block / 32 ? warp_sums[i] : 0;
    atomicAdd(&out[0], share);
}
RIGHT(partly_used_shared_array) {
    return result_of(shuffle_then_share) == blocks * block_sum;
}

__global__ void histogram(Ints out) {
    __shared__ int bins[4];
    const int i = threadIdx.x;
    if (i < 4) bins[i] = 0;
    __syncthreads();
    atomicAdd(&bins[i % 4], 1);
    __syncthreads();
    if (i < 4) atomicAdd(&out[i], bins[i]);
}
RIGHT(shared_atomics) {
    return result_of(histogram, 3) == threads / 4;
}

__global__ void append(Ints out) {
    if (thread_number() % 2 == 1) out[1 + atomicAdd(&out[0], 1)] = 7;
}
RIGHT(atomic_append) {
    return result_of(append, threads / 2) == 7;
}

__global__ void test_depth(Ints out) {
    const int depth = -(thread_number() * 37 % threads);
    if (depth < out[0]) atomicMin(&out[0], depth);
}
RIGHT(early_depth_test) {
    return result_of(test_depth) == 1 - threads;
}

__global__ void raise_flags(Ints out) {
    __shared__ int any;
    any = 0;
    __syncthreads();
    if (threadIdx.x % 5 == 3) any = 1;
    __syncthreads();
    out[0] = any;
}
RIGHT(one_value_from_many_threads) {
    return result_of(raise_flags) == 1;
}

__global__ void write_bytes(Ints out) {
    __shared__ char letters[block];
    letters[threadIdx.x] = static_cast<char>(threadIdx.x);
    __syncthreads();
    out[thread_number()] = static_cast<unsigned char>(letters[block - 1 - threadIdx.x]);
}
RIGHT(neighbouring_bytes) {
    return result_of(write_bytes) == block - 1;
}

__global__ void lock_and_add(Ints out) {
    for (bool is_done = false; !is_done;) {
        if (atomicCAS(&out[1], 0, 1) != 0) continue;
        __threadfence();
        out[0] += 1;
        __threadfence();
        atomicExch(&out[1], 0);
        is_done = true;
    }
}
RIGHT(lock) {
    return result_of(lock_and_add) == threads;
}

__device__ unsigned blocks_done = 0;
__global__ void last_block_adds(Ints out) {
    __shared__ bool is_last;
    if (threadIdx.x == 5) out[1 + blockIdx.x] = 10;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicInc(&blocks_done, blocks - 1) == blocks - 1;
        __threadfence();
    }
    __syncthreads();
    if (is_last && threadIdx.x < blocks) atomicAdd(&out[0], out[1 + threadIdx.x]);
}
RIGHT(last_block) {
    return result_of(last_block_adds) == 10 * blocks;
}

__global__ void swap_in_global(Ints out) {
    out[thread_number()] = thread_number();
    __syncthreads();
    const int other = out[thread_number() ^ 33];
    __syncthreads();
    out[thread_number()] = other;
}
RIGHT(barrier_for_global_memory) {
    return result_of(swap_in_global) == 33;
}

// nvcc warns that it drops the constructor, which is the point.
#pragma nv_diag_suppress 20054
struct Slot {
    float range;
    int value;

    __device__ Slot() : range(sqrtf(static_cast<float>(threadIdx.x))) {}
};
__global__ void share_structs(Ints out) {
    __shared__ Slot slots[block];
    slots[threadIdx.x].value = threadIdx.x;
    __syncthreads();
    out[thread_number()] = slots[block - 1 - threadIdx.x].value;
}
RIGHT(shared_structs_with_a_constructor) {
    return result_of(share_structs) == block - 1;
}

__constant__ int offsets[4];
__device__ int factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1) + (n > 9 ? factorial(n - 9) : 0);
}
__global__ void use_all_kinds(Ints out) {
    constexpr int primes[] = {2, 3, 5, 7};
    int local[4];
    for (int k = 0; k < 4; ++k) {
        local[(k + threadIdx.x) % 4] = primes[(k + blockIdx.x) % 4] + offsets[k];
    }
    out[thread_number()] = local[threadIdx.x % 3] + factorial(4 + threadIdx.x % 2);
}
RIGHT(constants_locals_and_a_short_recursion) {
    const int values[] = {100, 200, 300, 400};
    check(cudaMemcpyToSymbol(offsets, values, sizeof values));
    return result_of(use_all_kinds) == 102 + 24;
}

template <class T>
__global__ void copy_shifted(const T* from, T* to, int shift) {
    to[thread_number()] = from[(thread_number() + shift) % threads] + 1;
}
RIGHT(thrust_vectors_and_launches_in_a_row) {
    thrust::device_vector<int> first(threads, 1);
    thrust::device_vector<int> second(threads);
    int* a = thrust::raw_pointer_cast(first.data());
    int* b = thrust::raw_pointer_cast(second.data());
    copy_shifted<<<blocks, block>>>(a, b, 70);
    copy_shifted<<<blocks, block>>>(b, a, 1);
    finish_kernels();
    return thrust::reduce(first.begin(), first.end()) == 3 * threads;
}

__global__ void swap_in_warp(Ints out) {
    __shared__ int staged[block];
    staged[threadIdx.x] = threadIdx.x;
    __syncwarp();
    out[thread_number()] = staged[threadIdx.x ^ 1];
}
RIGHT(warp_barrier_within_a_warp) {
    return result_of(swap_in_warp) == 1;
}

struct ByKey {
    DeviceSpan<const int> keys;
    __device__ bool operator()(int a, int b) const { return keys[a] < keys[b]; }
};
RIGHT(thrust_with_pointers_and_a_span) {
    const DeviceBuffer<int> keys(std::vector{7, 3, 5});
    DeviceBuffer<int> order(std::vector{0, 1, 2});
    thrust::sort(thrust::device, order.data(), order.data() + order.size(), ByKey{keys});
    return order.download() == std::vector{1, 2, 0};
}

}  // namespace rb::right
