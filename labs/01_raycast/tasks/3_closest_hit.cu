// Task 1.3: Closest hit (20 points, contract 1)
//
// Test every ray against all of geometry.triangles and geometry.spheres, and write the nearest hit
// of rays[i] to hits[i]. Triangle t is primitive t, and sphere s is primitive triangles.size() + s.
// There may be no rays, no triangles or no spheres.
//
// Provided, in common/math/:
//     no_hit(ray)                            the Hit to start from; it honours ray.max_distance
//     hit.keep_nearer(distance, primitive)   keeps the nearer hit, breaks ties, and counts the test
//     RayView view(ray)                      what the triangle test needs; make it once for each ray
//     triangle_distance(view, triangle)      the distance to a triangle, or `infinity` for a miss
//
// Off limits: sphere_distance. It is in common/, and would do the sphere test for you.
//
//     ./renderbook run 1 knot:600 --accel brute --show depth --size 501x301
//     ./renderbook grade 1.3
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

// Ray-sphere intersection: the smallest t > 0 at which ray.origin + t * ray.direction lies on the
// sphere, or `infinity` if there is none. The ray may start inside the sphere.
__device__ float distance_to_sphere(const Ray& ray, const Sphere& sphere) {
    // SOLUTION: Find where the ray enters and leaves, and pick the first that is ahead of it.
    // STARTER: return infinity;
    const vec3 to_center = sphere.center - ray.origin;
    const float middle = dot(to_center, ray.direction);  // the t of the closest approach
    const vec3 gap = to_center - middle * ray.direction;
    const float half_chord_squared = sphere.radius * sphere.radius - dot(gap, gap);
    if (half_chord_squared < 0) return infinity;

    const float enter = middle - sqrtf(half_chord_squared);
    const float leave = middle + sqrtf(half_chord_squared);
    if (enter > 0) return enter;
    return leave > 0 ? leave : infinity;
    // END
}

__global__ void brute_kernel(Geometry geometry, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: Test this thread's ray against every primitive, and write the nearest hit.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rays.size()) return;

    const Ray ray = rays[i];
    const RayView view(ray);
    const int triangle_count = geometry.triangles.size();
    Hit hit = no_hit(ray);
    for (int t = 0; t < triangle_count; ++t) {
        hit.keep_nearer(triangle_distance(view, geometry.triangles[t]), t);
    }
    for (int s = 0; s < geometry.spheres.size(); ++s) {
        hit.keep_nearer(distance_to_sphere(ray, geometry.spheres[s]), triangle_count + s);
    }
    hits[i] = hit;
    // END
}

void closest_hit(Geometry geometry, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
    // SOLUTION: Launch a thread for each ray, and delete the next line.
    // STARTER: not_done_yet();
    if (rays.empty()) return;

    constexpr int block = 256;
    brute_kernel<<<divide_up(rays.size(), block), block>>>(geometry, rays, hits);
    // END
}

}  // namespace rb::raycast
