// The stage that is not a task.
#include "common/device/for_each.cuh"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {

void surfaces(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
              DeviceSpan<const Hit> hits, DeviceSpan<Surface> found) {
    for_each<256>(processor, found.size(), [=] __host__ __device__(int i) {
        // A task may have left its hit unwritten, or named a primitive that does not exist. Looking
        // that up would crash. A NaN shows as magenta, and says where to search.
        const Hit hit = hits[i];
        const bool is_valid = !std::isnan(hit.distance) && hit.primitive >= no_primitive &&
                              hit.primitive < scene.triangles.size() + scene.spheres.size();
        found[i] = is_valid ? surface_at(scene, rays[i], hit)
                            : Surface{false, vec3(0), vec3(0), vec3(NAN), Rgb(0), Rgb(NAN)};
    });
}

}  // namespace rb::raycast
