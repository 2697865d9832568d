// Task 6.5: The nearest photons, in a kd-tree (15 points, contract 1)
//
// This is a k-nearest-neighbour search. For each point that is_found(), find the k nodes of the
// tree that are nearest to its surface.position, among those whose distance is less than `radius`.
// Only the distance matters here, because provided code does task 4's other tests.
//
// Point i's list is nearest[j * pixels.size() + i], for j from 0 to k - 1. Write the nodes' indices
// in any order, and no_photon (-1) in the elements that are left over. Among equally distant nodes,
// you may choose any. The list of a point that is not found is never read.
//
// A run is a subtree, stored as a range of the array. The whole tree is KdRun{0, tree.size()}. A
// run that is not empty has a root(), and the runs below() and above() it. Skip a run that cannot
// hold a nearer node than the k that you have. A GPU thread's call stack is too small to rely on
// for recursion, so keep your own stack, with max_kd_depth entries.
//
// k is from 1 to most_nearest. There may be no pixels, or no nodes.
//
// Provided: Meter meter(pixels.costs[i]). Call meter.count_photons(n) after looking at n nodes.
//
//     ./renderbook run 6 cornell_mirror --method classic --lookup kdtree --radius 0.1 --passes 1 --show radius
//     ./renderbook grade 6.5
#include "labs/06_photon/contract.h"

namespace rb::photon {

// SOLUTION: Keep the k nearest so far in a structure of your choice that can find its farthest.
struct Candidate {
    float distance_squared;
    int node;
};

// In a max-heap, no candidate is farther than its parent, so the first is the farthest. The heap
// starts full of placeholders at the search radius. A new candidate therefore always replaces the
// first one, and then sifts down to its place.
__device__ void replace_farthest(Candidate* heap, int k, Candidate candidate) {
    int place = 0;
    for (int child = 1; child < k; child = 2 * place + 1) {
        const bool has_sibling = child + 1 < k;
        if (has_sibling && heap[child + 1].distance_squared > heap[child].distance_squared) ++child;
        if (heap[child].distance_squared <= candidate.distance_squared) break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = candidate;
}

// A subtree to visit later, and a lower bound on the squared distance to any node in it.
struct Later {
    KdRun run;
    float distance_squared;
};
// END

__global__ void nearest_kernel(DeviceSpan<const KdNode> tree, int k, float radius, Pixels pixels,
                               DeviceSpan<int> nearest) {
    // SOLUTION: Descend into the point's side, and push the other side. Then write the list.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size() || !pixels.points[i].is_found()) return;

    Meter meter(pixels.costs[i]);
    const vec3 position = pixels.points[i].surface.position;
    Candidate heap[most_nearest];
    for (int j = 0; j < k; ++j) {
        heap[j] = {radius * radius, no_photon};
    }

    Later stack[max_kd_depth];
    stack[0] = {{0, tree.size()}, 0};
    int visited = 0;
    for (int size = 1; size > 0;) {
        const Later later = stack[--size];
        if (later.distance_squared >= heap[0].distance_squared) continue;
        for (KdRun run = later.run; !run.is_empty(); ++visited) {
            const KdNode node = tree[run.root()];
            const vec3 offset = position - node.position;
            if (dot(offset, offset) < heap[0].distance_squared) {
                replace_farthest(heap, k, {dot(offset, offset), run.root()});
            }
            const float side = offset[node.axis];
            stack[size++] = {side < 0 ? run.above() : run.below(), side * side};
            run = side < 0 ? run.below() : run.above();
        }
    }
    for (int j = 0; j < k; ++j) {
        nearest[j * pixels.size() + i] = heap[j].node;
    }
    meter.count_photons(visited);
    // END
}

void find_nearest(DeviceSpan<const KdNode> tree, int k, float radius, Pixels pixels,
                  DeviceSpan<int> nearest) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (pixels.size() == 0) return;

    constexpr int block = 64;
    nearest_kernel<<<divide_up(pixels.size(), block), block>>>(tree, k, radius, pixels, nearest);
    // END
}

}  // namespace rb::photon
