// Task 1.6: BVH traversal (20 points, contract 1)
//
// Find the same hits as in task 3 by traversing a bounding volume hierarchy (BVH) from its root,
// bvh.nodes[0]. Visit a node only if the ray enters its box before the nearest hit so far. Of two
// children, visit the nearer first. Add 1 to hit.nodes_visited for each node that you visit.
//
// Provided, in common/engines/ray/bvh.h:
//     node.is_leaf()                        if so, it holds bvh.primitives[first .. first + count);
//                                           if not, its children are bvh.nodes[first], [first + 1]
//     primitive_distance(view, primitive)   the distance to a triangle or a sphere, or `infinity`
//     primitive.number                      what to pass to hit.keep_nearer
//     max_bvh_depth                         a stack of this size never overflows
//
// There may be no rays, and the root may be a leaf.
//
// Off limits: trace_closest, is_blocked, traverse. They are in common/, and would do this task
// for you.
//
//     ./renderbook run 1 --show nodes
//     ./renderbook grade 1.6
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

// The slab test. It returns the distance at which a ray enters the node's box: 0 if it starts inside,
// and `infinity` if it does not enter by `limit`. A box may be flat, and touching it counts as
// entering. `inverse` is 1 / ray.direction, which is infinite where the direction's component is 0.
__device__ float distance_to_box(vec3 origin, vec3 inverse, const BvhNode& node, float limit) {
    // SOLUTION: Intersect three intervals of t, one for each pair of faces.
    // STARTER: return infinity;
    const vec3 to_low = (node.low - origin) * inverse;
    const vec3 to_high = (node.high - origin) * inverse;
    float enter = 0;
    float leave = limit;
    for (int axis = 0; axis < 3; ++axis) {
        enter = max(enter, min(to_low[axis], to_high[axis]));
        leave = min(leave, max(to_low[axis], to_high[axis]));
    }
    return enter <= leave * box_slack ? enter : infinity;
    // END
}

__global__ void bvh_kernel(DeviceBvh bvh, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: Traverse the BVH for this thread's ray, with a stack of the nodes left for later.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rays.size()) return;

    const Ray ray = rays[i];
    const RayView view(ray);
    const vec3 inverse = 1.0F / ray.direction;
    Hit hit = no_hit(ray);
    const auto distance_to = [&](const BvhNode& box) {
        return distance_to_box(ray.origin, inverse, box, hit.distance);
    };

    int stack[max_bvh_depth];
    int stack_size = 0;
    stack[stack_size++] = 0;
    while (stack_size > 0) {
        BvhNode node = bvh.nodes[stack[--stack_size]];
        bool enters = distance_to(node) < infinity;  // the hit may be nearer than at the push

        while (enters && !node.is_leaf()) {
            ++hit.nodes_visited;
            const BvhNode left = bvh.nodes[node.first];
            const BvhNode right = bvh.nodes[node.first + 1];
            const float to_left = distance_to(left);
            const float to_right = distance_to(right);
            const bool left_first = to_left <= to_right;
            if (max(to_left, to_right) < infinity) {
                stack[stack_size++] = left_first ? node.first + 1 : node.first;
            }
            enters = min(to_left, to_right) < infinity;
            node = left_first ? left : right;
        }
        if (!enters) continue;

        ++hit.nodes_visited;
        for (int p = node.first; p < node.first + node.count; ++p) {
            const BvhPrimitive primitive = bvh.primitives[p];
            hit.keep_nearer(primitive_distance(view, primitive), primitive.number);
        }
    }
    hits[i] = hit;
    // END
}

void closest_hit_bvh(DeviceBvh bvh, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: Launch a thread for each ray, and delete the next line.
    // STARTER: not_done_yet();
    if (rays.empty()) return;

    constexpr int block = 128;
    bvh_kernel<<<divide_up(rays.size(), block), block>>>(bvh, rays, hits);
    // END
}

}  // namespace rb::raycast
