// Declares lab 4. Its commands, flags, window and reports all follow from this.
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {
namespace {

Lab lab() {
    return {.folder = "04_rasterizer",
            .title = "Lab 4: a graphics pipeline",
            .default_scene = "planets",
            .default_size = {1280, 720},
            .transport = Transport::rasterized,
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .stages = {RENDERBOOK_TASK(shade_vertices), RENDERBOOK_TASK(assemble),
                       RENDERBOOK_TASK(cull_back_faces), RENDERBOOK_TASK(rasterize),
                       RENDERBOOK_TASK(interpolate), RENDERBOOK_TASK(shade_fragments),
                       RENDERBOOK_TASK(bin_triangles), RENDERBOOK_TASK(rasterize_tiles),
                       RENDERBOOK_TASK(rasterize_mixed), RENDERBOOK_PROVIDED(dots),
                       RENDERBOOK_PROVIDED(lines), RENDERBOOK_PROVIDED(look_up),
                       RENDERBOOK_PROVIDED(alpha_test), RENDERBOOK_PROVIDED(add_details)},
            .views = views(),
            .settings = declared_settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::rasterizer

int main(int argc, char** argv) {
    return rb::lab_main(rb::rasterizer::lab(), argc, argv);
}
