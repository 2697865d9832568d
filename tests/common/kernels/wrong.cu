// Wrong kernels. The checker must name each mistake, at the line that is marked with the case's name.
#include <algorithm>
#include <cstdint>
#include <vector>

#include <thrust/sort.h>

#include "common/device/buffer.h"

#define WRONG(name) extern "C" [[gnu::visibility("default")]] void name()
#define WRONG_ON_HOST(name) WRONG(name)  // in no particular thread

namespace rb::wrong {

using Ints = DeviceSpan<int>;

constexpr int block = 64;
constexpr int blocks = 3;

__device__ int thread_number() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

template <class... Extras>
void run(void (*kernel)(Ints, Extras...), Extras... extras) {
    DeviceBuffer<int> buffer((std::vector<int>(blocks * block)));
    kernel<<<blocks, block, 10 * sizeof(int)>>>(buffer, extras...);
}

__global__ void reverse(Ints out) {
    __shared__ int staged[block];
    staged[threadIdx.x] = threadIdx.x + 1;
    out[thread_number()] = staged[block - 1 - threadIdx.x];  // no_barrier_before_read
}
WRONG(no_barrier_before_read) {
    run(reverse);
}

// Threads run in order, so this one gives the right result.
__global__ void broadcast(Ints out) {
    __shared__ int value;
    if (threadIdx.x == 0) value = 7 + blockIdx.x;
    out[thread_number()] = value;  // lucky_order
}
WRONG(lucky_order) {
    run(broadcast);
}

__global__ void scan(Ints out) {
    __shared__ int partial[block];
    const int i = threadIdx.x;
    partial[i] = 1;
    for (int step = 1; step < block; step *= 2) {
        __syncthreads();
        if (i >= step) partial[i] += partial[i - step];  // scan_in_place
    }
    out[thread_number()] = partial[i];
}
WRONG(scan_in_place) {
    run(scan);
}

__global__ void across_warps(Ints out) {
    __shared__ int staged[block];
    staged[threadIdx.x] = threadIdx.x + 1;
    __syncwarp();
    out[thread_number()] = staged[threadIdx.x ^ 32];  // warp_barrier_for_a_block
}
WRONG(warp_barrier_for_a_block) {
    run(across_warps);
}

__global__ void clear_and_count(Ints out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;  // atomic_before_clearing
    atomicAdd(&count, 1);
    __syncthreads();
    out[thread_number()] = count;
}
WRONG(atomic_before_clearing) {
    run(clear_and_count);
}

__global__ void count_and_read(Ints out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1);
    out[thread_number()] = count;  // read_before_atomics_end
}
WRONG(read_before_atomics_end) {
    run(count_and_read);
}

__global__ void count_in_global(Ints out) {
    out[0] += 1;  // global_counter
}
WRONG(global_counter) {
    run(count_in_global);
}

__global__ void count_once_per_block(Ints out) {
    if (threadIdx.x == 9) out[0] += 1;  // counter_across_blocks
}
WRONG(counter_across_blocks) {
    run(count_once_per_block);
}

__global__ void count_in_shared(Ints out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    count += 1;  // shared_counter
    __syncthreads();
    out[thread_number()] = count;
}
WRONG(shared_counter) {
    run(count_in_shared);
}

__global__ void test_depth(Ints out) {
    const int depth = thread_number() - 1000;
    if (depth < out[0]) out[0] = depth;  // plain_depth_test
}
WRONG(plain_depth_test) {
    run(test_depth);
}

__global__ void depth_then_color(Ints out) {
    const int depth = -1 - thread_number();
    if (atomicMin(&out[0], depth) > depth) out[1] = depth;  // color_apart_from_depth
}
WRONG(color_apart_from_depth) {
    run(depth_then_color);
}

__global__ void sum_over_grid(Ints out) {
    if (threadIdx.x == 0) out[blockIdx.x] = 5;
    __syncthreads();
    if (thread_number() == 0) out[9] = out[1] + out[2];  // block_barrier_for_a_grid
}
WRONG(block_barrier_for_a_grid) {
    run(sum_over_grid);
}

__global__ void wait_apart(Ints out) {
    if (threadIdx.x < 10) {
        __syncthreads();  // two_barriers
        out[thread_number()] = 1;
    } else {
        __syncthreads();
    }
}
WRONG(two_barriers) {
    run(wait_apart);
}

__global__ void wait_if_low(Ints out) {
    if (threadIdx.x < 10) __syncthreads();  // barrier_in_if
    out[thread_number()] = 1;
}
WRONG(barrier_in_if) {
    run(wait_if_low);
}

__global__ void leave_before_loading(Ints out) {
    __shared__ int staged[block];
    if (threadIdx.x >= 10) return;
    staged[threadIdx.x] = 1;
    __syncthreads();  // return_before_barrier
    out[thread_number()] = staged[threadIdx.x + 1];
}
WRONG(return_before_barrier) {
    run(leave_before_loading);
}

__global__ void count_from_garbage(Ints out) {
    __shared__ int count;
    atomicAdd(&count, 1);  // shared_never_cleared
    __syncthreads();
    out[thread_number()] = count;
}
WRONG(shared_never_cleared) {
    run(count_from_garbage);
}

__global__ void write_next(Ints out) {
    out[thread_number() + 1] = 1;  // past_a_span
}
WRONG(past_a_span) {
    run(write_next);
}

__global__ void write_by_pointer(Ints out) {
    (&out[0])[thread_number() - 1] = 1;  // before_a_buffer
}
WRONG(before_a_buffer) {
    run(write_by_pointer);
}

__global__ void overrun_shared(Ints out) {
    __shared__ int staged[block];
    const int left = static_cast<int>(threadIdx.x) - 1;
    staged[left] = 1;  // before_a_shared_array
    __syncthreads();
    out[thread_number()] = staged[0];
}
WRONG(before_a_shared_array) {
    run(overrun_shared);
}

__global__ void overrun_dynamic(Ints /*out*/) {
    extern __shared__ int dynamic[];
    dynamic[threadIdx.x] = 1;  // past_dynamic_shared_memory
}
WRONG(past_dynamic_shared_memory) {
    run(overrun_dynamic);
}

__global__ void overrun_local(Ints out) {
    int stack[8] = {};
    stack[threadIdx.x] = 1;  // past_a_local_array
    out[thread_number()] = stack[blockIdx.x];
}
WRONG(past_a_local_array) {
    run(overrun_local);
}

__global__ void follow(Ints out, const int* pointer) {
    out[thread_number()] =
        *pointer;  // host_heap beside_shared host_stack freed_buffer null_pointer
}
WRONG(host_heap) {
    const std::vector<int> values(4);
    run(follow, values.data());
}

#ifdef RENDERBOOK_EMULATED
// Here shared memory lies on the host's heap. This takes the piece of the heap that is nearest to it.
__shared__ int on_the_heap;
WRONG(beside_shared) {
    const std::vector<std::vector<int>> pieces(100'000, std::vector<int>(4));
    const auto gap = [](const std::vector<int>& piece) {
        return std::abs(reinterpret_cast<std::intptr_t>(piece.data()) -
                        reinterpret_cast<std::intptr_t>(&on_the_heap));
    };
    run(follow, std::ranges::min_element(pieces, {}, gap)->data());
}
#endif

WRONG(host_stack) {
    const int value = 4;
    run(follow, &value);
}
WRONG(freed_buffer) {
    DeviceBuffer<int> out(blocks * block);
    const int* gone = DeviceBuffer<int>(4).data();
    follow<<<blocks, block>>>(out, gone);
}
WRONG(null_pointer) {
    run(follow, static_cast<const int*>(nullptr));
}

__device__ int count_leaves(Ints out, int depth) {
    return depth <= 0
               ? out[0]
               : count_leaves(out, depth - 1) ^ count_leaves(out, -1) * depth;  // deep_recursion
}
__global__ void recurse(Ints out) {
    out[1] = count_leaves(out, 200);
}
WRONG(deep_recursion) {
    run(recurse);
}

__global__ void vote_between(Ints out) {
    __shared__ int staged[block];
    staged[threadIdx.x] = threadIdx.x + 1;
    __ballot_sync(~0U, 1);
    out[thread_number()] = staged[threadIdx.x ^ 1];  // vote_as_barrier
}
WRONG(vote_as_barrier) {
    run(vote_between);
}

__global__ void shuffle_between(Ints out) {
    __shared__ int staged[block];
    staged[threadIdx.x] = threadIdx.x + 1;
    const int first = __shfl_sync(~0U, thread_number(), 0);
    out[thread_number()] = first + staged[threadIdx.x ^ 1];  // shuffle_as_barrier
}
WRONG(shuffle_as_barrier) {
    run(shuffle_between);
}

__global__ void write_last(int* values, int count) {
    values[count - 1] = thread_number();  // race_far_into_a_buffer
}
WRONG(race_far_into_a_buffer) {
    DeviceBuffer<int> buffer(5'000'000);
    write_last<<<blocks, block>>>(buffer.data(), buffer.size());
}

__global__ void skip_at_once(int* out) {
    out[threadIdx.x] = 1;
    if (threadIdx.x < 10) __syncthreads();  // barrier_in_first_lines
    out[threadIdx.x + block] = 2;
}
WRONG(barrier_in_first_lines) {
    DeviceBuffer<int> buffer(2 * block);
    skip_at_once<<<1, block>>>(buffer.data());
}

__global__ void wrap_around(Ints out) {
    out[(thread_number() - 1) % out.size()] = 1;  // negative_remainder
}
WRONG(negative_remainder) {
    run(wrap_around);
}

WRONG_ON_HOST(host_reads_device) {
    DeviceBuffer<int> buffer(4);
    std::printf("%s", buffer.data()[2] == 0 ? "\n" : "");  // host_reads_device
}

WRONG_ON_HOST(thrust_without_policy) {
    DeviceBuffer<int> buffer(4);
    thrust::sort(buffer.data(), buffer.data() + buffer.size());  // thrust_without_policy
}

constexpr int ints_in_40_kb = 10'240;

__global__ void use_both(int* out) {
    __shared__ int fixed[ints_in_40_kb];
    fixed[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = fixed[0];
}
WRONG_ON_HOST(static_and_dynamic_shared) {
    DeviceBuffer<int> out(block);
    use_both<<<1, block, ints_in_40_kb * sizeof(int)>>>(out.data());  // static_and_dynamic_shared
}

}  // namespace rb::wrong
