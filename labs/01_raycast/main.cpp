// Declares lab 1. Its commands, flags, window and reports all follow from this.
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

Lab lab() {
    return {.folder = "01_raycast",
            .title = "Lab 1: ray casting",
            .default_scene = "knot",
            .default_size = {1280, 720},
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .stages = {RENDERBOOK_TASK(first_kernel), RENDERBOOK_TASK(camera_rays),
                       RENDERBOOK_TASK(closest_hit), RENDERBOOK_TASK(direct_light),
                       RENDERBOOK_TASK(closest_hit_shared), RENDERBOOK_TASK(closest_hit_bvh),
                       RENDERBOOK_TASK(closest_hit_fast), RENDERBOOK_PROVIDED(surfaces),
                       RENDERBOOK_PROVIDED(alpha_test), RENDERBOOK_PROVIDED(spot_lights)},
            .views = views(),
            .settings = declared_settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .rays_in = rays_in,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::raycast

int main(int argc, char** argv) {
    return rb::lab_main(rb::raycast::lab(), argc, argv);
}
