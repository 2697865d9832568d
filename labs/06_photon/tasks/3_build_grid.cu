// Task 6.3: A hash grid (15 points, contract 1)
//
// A photon's cell is floor(position / cell_size). Its bucket is bucket_of(cell, bucket_count),
// where bucket_count is starts.size() - 1. Copy the photons to `sorted`, in increasing order of
// bucket. Within a bucket, any order is allowed. Set starts[b] to the number of photons in all
// buckets before b. So bucket b is sorted[starts[b]] to sorted[starts[b + 1] - 1], and the last
// element of `starts` is the number of photons.
//
// Sort with Thrust. `keys` and `order` are scratch memory for you to use, with an element for each
// photon. Neither they nor the outputs are initialized. There may be no photons, and `starts` must
// be filled in that case too. There is at least one bucket.
//
// Provided:
//     ivec3(floor(v))                          rounds each component of a vec3 down to an int
//     thrust_begin(span), thrust_end(span)     a span's iterators for Thrust
//
//     ./renderbook run 6 cornell_mirror --show cells --radius 0.06
//     ./renderbook grade 6.3
#include <thrust/sort.h>

#include "common/device/thrust_pointer.h"
#include "labs/06_photon/contract.h"

namespace rb::photon {

__global__ void keys_kernel(DeviceSpan<const Photon> photons, float cell_size, int bucket_count,
                            DeviceSpan<int> keys, DeviceSpan<int> order) {
    // SOLUTION: Write this photon's bucket, and its index.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= photons.size()) return;

    keys[i] = bucket_of(ivec3(floor(photons[i].position / cell_size)), bucket_count);
    order[i] = i;
    // END
}

__global__ void fetch_kernel(DeviceSpan<const Photon> photons, DeviceSpan<const int> order,
                             DeviceSpan<Photon> sorted) {
    // SOLUTION: Fetch the photon that belongs at this thread's index.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < sorted.size()) sorted[i] = photons[order[i]];
    // END
}

__global__ void starts_kernel(DeviceSpan<const int> keys, DeviceSpan<int> starts) {
    // SOLUTION: Find how many of the sorted keys are below this thread's bucket.
    const int bucket = blockIdx.x * blockDim.x + threadIdx.x;
    if (bucket >= starts.size()) return;

    int low = 0;
    int high = keys.size();
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (keys[middle] < bucket) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    starts[bucket] = low;
    // END
}

void build_grid(DeviceSpan<const Photon> photons, float cell_size, DeviceSpan<int> keys,
                DeviceSpan<int> order, DeviceSpan<Photon> sorted, DeviceSpan<int> starts) {
    // SOLUTION: Make the keys, sort, fetch, and find the starts. Delete the next line.
    // STARTER: not_done_yet();
    constexpr int block = 256;
    if (!photons.empty()) {
        const int blocks = divide_up(photons.size(), block);
        keys_kernel<<<blocks, block>>>(photons, cell_size, starts.size() - 1, keys, order);
        thrust::sort_by_key(thrust_begin(keys), thrust_end(keys), thrust_begin(order));
        fetch_kernel<<<blocks, block>>>(photons, order, sorted);
    }
    starts_kernel<<<divide_up(starts.size(), block), block>>>(keys, starts);
    // END
}

}  // namespace rb::photon
