// Declares lab 3. Its commands, flags, window and reports all follow from this.
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

Lab lab() {
    return {.folder = "03_pathtrace",
            .title = "Lab 3: path tracing",
            .default_scene = "still_life",
            .default_size = {480, 270},
            .size_in_window = {960, 540},
            .transport = Transport::bounced,
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .stages = {RENDERBOOK_TASK(camera_paths),      RENDERBOOK_TASK(bounce_diffuse),
                       RENDERBOOK_TASK(accumulate),        RENDERBOOK_TASK(bounce_specular),
                       RENDERBOOK_TASK(hit_meshes),        RENDERBOOK_TASK(sphere_trace),
                       RENDERBOOK_TASK(paint_patterns),    RENDERBOOK_TASK(exclusive_scan),
                       RENDERBOOK_TASK(compact),           RENDERBOOK_TASK(sort_by_material),
                       RENDERBOOK_TASK(first_bounce),      RENDERBOOK_TASK(sample_lights),
                       RENDERBOOK_TASK(roulette),          RENDERBOOK_TASK(shade_wave),
                       RENDERBOOK_PROVIDED(hit_bvh),       RENDERBOOK_PROVIDED(look_up),
                       RENDERBOOK_PROVIDED(count_rays),    RENDERBOOK_PROVIDED(bounce_rough),
                       RENDERBOOK_PROVIDED(add_unblocked), RENDERBOOK_PROVIDED(show_first_hits),
                       RENDERBOOK_PROVIDED(alpha_test)},
            .views = views(),
            .settings = declared_settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .rays_in = rays_in,
            .prepare = prepare,
            .exr_layers = {"albedo", "normal"}};
}

}  // namespace
}  // namespace rb::pathtrace

int main(int argc, char** argv) {
    return rb::lab_main(rb::pathtrace::lab(), argc, argv);
}
