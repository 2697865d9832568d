// The stages that are not tasks.
#include "common/device/for_each.cuh"
#include "common/engines/ray/detailed_light.h"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

constexpr int block = 256;

// Each kind of scene gets a kernel of its own, which holds only the code that it needs.
template <bool is_detailed>
void find_surfaces(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
                   DeviceSpan<const Hit> hits, DeviceSpan<Surface> found) {
    for_each<block>(processor, found.size(), [=] __host__ __device__(int i) {
        // A task may have left its hit unwritten, or named a primitive that does not exist. Looking
        // that up would crash. A NaN shows as magenta, and says where to search.
        const Hit hit = hits[i];
        const bool is_valid = !std::isnan(hit.distance) && hit.primitive >= no_primitive &&
                              hit.primitive < scene.triangles.size() + scene.spheres.size();
        if (!is_valid) {
            found[i] = {false, vec3(0), vec3(0), vec3(NAN), Rgb(0), Rgb(NAN)};
            return;
        }
        found[i] =
            is_detailed ? detailed_surface(scene, rays[i], hit) : surface_at(scene, rays[i], hit);
    });
}

}  // namespace

void surfaces(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
              DeviceSpan<const Hit> hits, DeviceSpan<Surface> found) {
    if (scene.is_detailed()) return find_surfaces<true>(processor, scene, rays, hits, found);
    find_surfaces<false>(processor, scene, rays, hits, found);
}

void alpha_test(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
                DeviceSpan<Hit> hits) {
    for_each(processor, hits.size(), [=] __host__ __device__(int i) {
        if (may_pass(scene, hits[i].primitive)) hits[i] = see_through(scene, rays[i], hits[i]);
    });
}

void spot_lights(Processor processor, DeviceScene scene, DeviceSpan<const Surface> lit,
                 DeviceSpan<Rgb> colors) {
    for_each(processor, lit.size(),
             [=] __host__ __device__(int i) { colors[i] += light_from_spots(scene, lit[i]); });
}

}  // namespace rb::raycast
