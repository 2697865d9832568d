// Lab 1, ray casting: one ray through each pixel finds the nearest surface, and shadow rays light it.
//
//   first_kernel -> camera_rays -> closest_hit -> surfaces -> direct_light
//       film           rays           hits        surfaces       colors
//
// Each stage reads the buffer that the one before it wrote. Of these, all but `surfaces` are your tasks.
// `run` times a stage, and calls your version of a task, the solved one or the CPU reference.
// `run.as` times several calls as one stage.
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

// Four ways to the same hits. `--accel` chooses one, and by default it is the BVH, a tree of boxes.
void find_hits(Stages& run, Accel accel, const DeviceScene& scene, DeviceSpan<const Ray> rays,
               DeviceSpan<Hit> hits) {
    if (accel == Accel::challenge) {
        run(closest_hit_fast, scene.bvh.primitives, rays, hits);  // task 7
    } else {
        const Geometry geometry{scene.triangles, scene.spheres};
        run.as("closest_hit", [&] {
            if (accel == Accel::brute) run(closest_hit, geometry, rays, hits);          // task 3
            if (accel == Accel::shared) run(closest_hit_shared, geometry, rays, hits);  // task 5
            if (accel == Accel::bvh) run(closest_hit_bvh, scene.bvh, rays, hits);       // task 6
        });
    }
    // Real models have cut-outs, such as the space around a leaf. Rays that hit one go on.
    if (scene.is_detailed()) run(alpha_test, scene, rays, hits);
}

}  // namespace

// A band is some whole rows of the picture. Most pictures are one band; a slow one is cut into several.
// A view such as `--show depth` needs only the first few stages, and the frame has no buffers for the rest.
void render_band(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                 Band band) {
    const Frame part = frame.part(band);

    // Where each pixel lies on the film (task 1), and the camera's ray through that point (task 2).
    // The first band fills in the film for all bands.
    if (band.first == 0) run(first_kernel, settings.size, frame.film);
    if (part.rays.empty()) return;
    run(camera_rays, world.camera, settings.size.aspect(), part.film, part.rays);

    // The nearest primitive along each ray.
    if (part.hits.empty()) return;
    find_hits(run, settings.accel, world.scene, part.rays, part.hits);

    // The position, normal and colour at each hit.
    if (part.surfaces.empty()) return;
    run(surfaces, world.scene, part.rays, part.hits, part.surfaces);

    // The light that each surface sends back (task 4). For each light, the task writes shadow rays and
    // has them traced, in the same way as the camera's.
    if (part.colors.empty()) return;
    Shadows shadows(settings.accel, world.scene, part, [&] {
        find_hits(run, settings.accel, world.scene, part.shadow_rays, part.blockers);
    });
    run(direct_light, world.lighting, part.surfaces, shadows, part.colors);
    if (!world.scene.spots.empty()) run(spot_lights, world.scene, part.surfaces, part.colors);
}

}  // namespace rb::raycast
