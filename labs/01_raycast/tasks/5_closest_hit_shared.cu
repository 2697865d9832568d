// Task 1.5: Triangles through shared memory (15 points, contract 1)
//
// Find the same hits as in task 3, but read each triangle from global memory once per block, not
// once per thread. The block's threads copy a tile of triangles to shared memory together. Then they
// all test their rays against that tile, and go on to the next one.
//
// The rays and the triangles may not fill whole blocks, and there may be none. There are few spheres,
// so test them straight from global memory, with the provided sphere_distance(ray, sphere).
//
//     ./renderbook run 1 knot:600 --accel shared --size 501x301
//     ./renderbook grade 1.5
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

constexpr int tile_size = 256;  // triangles in a tile, and threads in a block

__global__ void tiled_kernel(Geometry geometry, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: For each tile: load it, wait, test it, wait. A thread without a ray still loads.
    __shared__ Triangle tile[tile_size];

    const int slot = threadIdx.x;
    const int i = blockIdx.x * tile_size + slot;
    const bool has_ray = i < rays.size();
    const Ray ray = has_ray ? rays[i] : idle_ray();
    const RayView view(ray);
    const int triangle_count = geometry.triangles.size();
    Hit hit = no_hit(ray);

    for (int first = 0; first < triangle_count; first += tile_size) {
        const int count = min(tile_size, triangle_count - first);
        if (slot < count) tile[slot] = geometry.triangles[first + slot];
        __syncthreads();  // nobody reads the tile before all of it is there

        for (int t = 0; t < count; ++t) {
            hit.keep_nearer(triangle_distance(view, tile[t]), first + t);
        }
        __syncthreads();  // nobody overwrites it while others still read
    }
    if (!has_ray) return;  // only now, with no barrier left to miss

    for (int s = 0; s < geometry.spheres.size(); ++s) {
        hit.keep_nearer(sphere_distance(ray, geometry.spheres[s]), triangle_count + s);
    }
    hits[i] = hit;
    // END
}

void closest_hit_shared(Geometry geometry, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: Launch a thread for each ray, and delete the next line.
    // STARTER: not_done_yet();
    if (rays.empty()) return;

    tiled_kernel<<<divide_up(rays.size(), tile_size), tile_size>>>(geometry, rays, hits);
    // END
}

}  // namespace rb::raycast
