// Task 3.6: Stream compaction (15 points, contract 1)
//
// exclusive_scan: compute the exclusive prefix sum. Replace each of `values` by the sum of those
// before it, so that {3, 1, 4} becomes {0, 3, 4}. There may be no values, or millions. Use many
// blocks. `scratch` is temporary storage for you. It starts uninitialised, and has at least
// values.size() / 16 + 64 elements.
//
// compact: copy the paths that are alive to the start of `survivors`, and keep their order. `places`
// has one more element than `paths`, and starts uninitialised. Leave in places[i] the number of live
// paths before paths[i], so that its last element is the number of all live paths. `scratch` is long
// enough to scan `places`. There may be no paths.
//
// Use no atomics and no Thrust in this file.
//
// Provided: span.part(first, count) is the span of `count` elements that starts at `first`.
//
//     ./renderbook run 3 knots --no-light-sampling --no-roulette
//     ./renderbook grade 3.6
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

constexpr int scan_block = 256;

// An inclusive scan of one block. All its threads call this together, and each gets the sum of the
// values up to and including its own.
__device__ int block_scan(int value) {
    // SOLUTION: Add the sum that is 1 position before, then 2 positions, then 4, and so on.
    // STARTER: return value;
    __shared__ int warp_totals[scan_block / 32];
    const int lane = threadIdx.x % warpSize;
    const int warp = threadIdx.x / warpSize;
    for (int distance = 1; distance < warpSize; distance *= 2) {
        const int before = __shfl_up_sync(0xFFFFFFFF, value, distance);
        if (lane >= distance) value += before;
    }
    if (lane == warpSize - 1) warp_totals[warp] = value;
    __syncthreads();
    for (int earlier = 0; earlier < warp; ++earlier) {
        value += warp_totals[earlier];
    }
    return value;
    // END
}

// Each block scans its own values, and writes their total to totals[blockIdx.x].
__global__ void scan_blocks_kernel(DeviceSpan<int> values, DeviceSpan<int> totals) {
    // SOLUTION: Scan this block's values. Threads past the end take part too, with a value of 0.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int value = i < values.size() ? values[i] : 0;
    const int sum = block_scan(value);
    if (i < values.size()) values[i] = sum - value;
    if (threadIdx.x == blockDim.x - 1) totals[blockIdx.x] = sum;
    // END
}

// An exclusive scan of the first `count` totals. Launch it with one block. There may be far more
// totals than threads.
__global__ void scan_totals_kernel(DeviceSpan<int> totals, int count) {
    // SOLUTION: Give each thread a run of totals. Scan the runs' sums, and then each run.
    const int run = divide_up(count, blockDim.x);
    const int first = threadIdx.x * run;
    const int end = min(first + run, count);
    int sum = 0;
    for (int i = first; i < end; ++i) {
        sum += totals[i];
    }
    int before = block_scan(sum) - sum;
    for (int i = first; i < end; ++i) {
        const int total = totals[i];
        totals[i] = before;
        before += total;
    }
    // END
}

__global__ void add_totals_kernel(DeviceSpan<int> values, DeviceSpan<const int> totals) {
    // SOLUTION: Add the total of all the blocks before this one.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < values.size()) values[i] += totals[blockIdx.x];
    // END
}

void exclusive_scan(DeviceSpan<int> values, DeviceSpan<int> scratch) {
    // SOLUTION: Launch the three kernels, and delete the next line.
    // STARTER: not_done_yet();
    if (values.empty()) return;

    const int blocks = divide_up(values.size(), scan_block);
    scan_blocks_kernel<<<blocks, scan_block>>>(values, scratch);
    scan_totals_kernel<<<1, scan_block>>>(scratch, blocks);
    add_totals_kernel<<<blocks, scan_block>>>(values, scratch);
    // END
}

__global__ void flag_kernel(DeviceSpan<const Path> paths, DeviceSpan<int> places) {
    // SOLUTION: Write 1 for a live path, and 0 for an ended path and for the extra last element.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < places.size()) places[i] = i < paths.size() && paths[i].is_alive() ? 1 : 0;
    // END
}

__global__ void scatter_kernel(DeviceSpan<const Path> paths, DeviceSpan<const int> places,
                               DeviceSpan<Path> survivors) {
    // SOLUTION: Copy this thread's path to its new index, if it is alive.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < paths.size() && paths[i].is_alive()) survivors[places[i]] = paths[i];
    // END
}

void compact(DeviceSpan<const Path> paths, DeviceSpan<int> places, DeviceSpan<int> scratch,
             DeviceSpan<Path> survivors) {
    // SOLUTION: Flag, scan and scatter, and delete the next line.
    // STARTER: not_done_yet();
    const int blocks = divide_up(places.size(), scan_block);
    flag_kernel<<<blocks, scan_block>>>(paths, places);
    exclusive_scan(places, scratch);
    scatter_kernel<<<blocks, scan_block>>>(paths, places, survivors);
    // END
}

}  // namespace rb::pathtrace
