// Declares lab 5. Its commands, flags, window and reports all follow from this.
#include "labs/05_forwardplus/support/support.h"

namespace rb::forwardplus {
namespace {

Lab lab() {
    return {.folder = "05_forwardplus",
            .title = "Lab 5: many lights",
            .default_scene = "hall",
            .default_size = {1280, 720},
            .transport = Transport::rasterized,
            .backends = {Backend::cpu, Backend::gpu},
            .stages = {RENDERBOOK_TASK(shade_forward),     RENDERBOOK_TASK(bound_clusters),
                       RENDERBOOK_TASK(find_clusters),     RENDERBOOK_TASK(count_lights),
                       RENDERBOOK_TASK(fill_lists),        RENDERBOOK_TASK(shade_forward_plus),
                       RENDERBOOK_TASK(draw_gbuffer),      RENDERBOOK_TASK(shade_deferred),
                       RENDERBOOK_TASK(draw_packed),       RENDERBOOK_TASK(unpack),
                       RENDERBOOK_TASK(shade_packed),      RENDERBOOK_TASK(shade_toon),
                       RENDERBOOK_TASK(draw_outlines),     RENDERBOOK_TASK(list_many_lights),
                       RENDERBOOK_PROVIDED(light_spheres), RENDERBOOK_PROVIDED(pack_lists),
                       RENDERBOOK_PROVIDED(clear),         RENDERBOOK_PROVIDED(move_lights),
                       RENDERBOOK_PROVIDED(vertices),      RENDERBOOK_PROVIDED(bin),
                       RENDERBOOK_PROVIDED(draw_depths),   RENDERBOOK_PROVIDED(find_details),
                       RENDERBOOK_PROVIDED(add_details)},
            .views = views(),
            .settings = declared_settings(),
            .clock = "time",
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::forwardplus

int main(int argc, char** argv) {
    return rb::lab_main(rb::forwardplus::lab(), argc, argv);
}
