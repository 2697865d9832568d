// Task 3.7: Sorting by material (5 points, contract 1)
//
// Copy unsorted.paths to sorted.paths, and each path's hit to the same index of sorted.hits. Live
// paths come first, in ascending order of material_of(scene, hit). That is -1 for a miss, and
// otherwise less than scene.materials.size(). Paths that have ended come last, and their hits are not
// valid. Paths with equal keys may be in any order. There may be no paths.
//
// Sort with Thrust. `keys` and `order` are temporary storage for you. They have one element for each
// path, and start uninitialised.
//
// Provided: thrust_begin(span) and thrust_end(span) are a span's iterators for Thrust.
//
//     ./renderbook run 3 marbles --sort --no-light-sampling --no-roulette
//     ./renderbook grade 3.7
#include <thrust/sort.h>

#include "common/device/thrust_pointer.h"
#include "common/engines/path/look_up.h"
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

__global__ void keys_kernel(DeviceScene scene, Queue unsorted, DeviceSpan<int> keys,
                            DeviceSpan<int> order) {
    // SOLUTION: Write this path's key, and its index.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= keys.size()) return;

    const bool is_alive = unsorted.paths[i].is_alive();
    keys[i] = is_alive ? material_of(scene, unsorted.hits[i]) : scene.materials.size();
    order[i] = i;
    // END
}

__global__ void gather_kernel(Queue unsorted, DeviceSpan<const int> order, Queue sorted) {
    // SOLUTION: Fetch the path and the hit that belong at this thread's index.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= order.size()) return;

    sorted.paths[i] = unsorted.paths[order[i]];
    sorted.hits[i] = unsorted.hits[order[i]];
    // END
}

void sort_by_material(DeviceScene scene, Queue unsorted, DeviceSpan<int> keys,
                      DeviceSpan<int> order, Queue sorted) {
    // SOLUTION: Make the keys, sort the indices by them, and gather. Delete the next line.
    // STARTER: not_done_yet();
    if (keys.empty()) return;

    constexpr int block = 256;
    const int blocks = divide_up(keys.size(), block);
    keys_kernel<<<blocks, block>>>(scene, unsorted, keys, order);
    thrust::stable_sort_by_key(thrust_begin(keys), thrust_end(keys), thrust_begin(order));
    gather_kernel<<<blocks, block>>>(unsorted, order, sorted);
    // END
}

}  // namespace rb::pathtrace
