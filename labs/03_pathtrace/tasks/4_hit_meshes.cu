// Task 3.4: Meshes in boxes (10 points, contract 1)
//
// Write the nearest hit of paths[i].ray() among geometry.triangles and geometry.spheres to hits[i]. A
// path that has ended tests nothing, and gets no_hit(ray). Any of these buffers may be empty.
//
// Each of geometry.meshes consists of `count` triangles, starting at `first`. Its bounding box,
// `bounds`, runs from bounds.low to bounds.high. With use_boxes, test a mesh's triangles only if the
// ray is inside that box somewhere between its origin and the nearest hit so far. Without use_boxes,
// test them all. Go through the meshes in order.
//
// Provided:
//     no_hit(ray)                            the Hit to start from; it honours ray.max_distance
//     hit.keep_nearer(distance, primitive)   keeps the nearer hit, and counts the test
//     RayView view(ray)                      what the triangle test needs; make it once for each ray
//     triangle_distance(view, triangle)      the distance, or `infinity`; the primitive is its index
//     sphere_distance(ray, sphere)           the same; sphere s is primitive triangles.size() + s
//
// Off limits: stretch_in.
//
//     ./renderbook run 3 knots --accel box --show normal --spp 1
//     ./renderbook grade 3.4
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

// The slab test: whether the ray is inside the box at any distance from 0 to `limit`. The box may have
// no thickness.
__device__ bool enters_box(const Ray& ray, const Box& box, float limit) {
    // SOLUTION: Find where the ray is between each pair of faces, and see if the three overlap.
    // STARTER: return true;
    float enter = 0;
    float leave = limit;
    for (int axis = 0; axis < 3; ++axis) {
        const float to_low = (box.low[axis] - ray.origin[axis]) / ray.direction[axis];
        const float to_high = (box.high[axis] - ray.origin[axis]) / ray.direction[axis];
        enter = max(enter, min(to_low, to_high));
        leave = min(leave, max(to_low, to_high));
    }
    return enter <= leave * box_slack;
    // END
}

__global__ void meshes_kernel(Geometry geometry, bool use_boxes, DeviceSpan<const Path> paths,
                              DeviceSpan<Hit> hits) {
    // SOLUTION: Test this path against each mesh that it may hit, and against the spheres.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size()) return;

    const Ray ray = paths[i].ray();
    Hit hit = no_hit(ray);
    if (paths[i].is_alive()) {
        const RayView view(ray);
        for (const MeshRange mesh : geometry.meshes) {
            if (use_boxes && !enters_box(ray, mesh.bounds, hit.distance)) continue;
            for (int t = mesh.first; t < mesh.first + mesh.count; ++t) {
                hit.keep_nearer(triangle_distance(view, geometry.triangles[t]), t);
            }
        }
        for (int s = 0; s < geometry.spheres.size(); ++s) {
            hit.keep_nearer(sphere_distance(ray, geometry.spheres[s]),
                            geometry.triangles.size() + s);
        }
    }
    hits[i] = hit;
    // END
}

void hit_meshes(Geometry geometry, bool use_boxes, DeviceSpan<const Path> paths,
                DeviceSpan<Hit> hits) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 128;
    meshes_kernel<<<divide_up(paths.size(), block), block>>>(geometry, use_boxes, paths, hits);
    // END
}

}  // namespace rb::pathtrace
