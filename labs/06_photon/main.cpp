// Declares lab 6. Its commands, flags, window and reports all follow from this.
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

Lab lab() {
    return {.folder = "06_photon",
            .title = "Lab 6: photon mapping",
            .default_scene = "pool",
            .default_size = {480, 270},
            .size_in_window = {960, 540},
            .transport = Transport::photons,
            .backends = {Backend::cpu, Backend::gpu},
            .stages = {RENDERBOOK_TASK(emit_photons),
                       RENDERBOOK_TASK(trace_photons),
                       RENDERBOOK_TASK(build_grid),
                       RENDERBOOK_TASK(find_points),
                       RENDERBOOK_TASK(gather),
                       RENDERBOOK_TASK(find_nearest),
                       RENDERBOOK_TASK(trace_with_odds),
                       RENDERBOOK_TASK(gather_shares),
                       RENDERBOOK_TASK(extend_paths),
                       RENDERBOOK_TASK(shrink_radii),
                       RENDERBOOK_TASK(gather_scattered),
                       RENDERBOOK_PROVIDED(build_tree),
                       RENDERBOOK_PROVIDED(clear),
                       RENDERBOOK_PROVIDED(cut_discs),
                       RENDERBOOK_PROVIDED(gather_nearest),
                       RENDERBOOK_PROVIDED(trace_paths),
                       RENDERBOOK_PROVIDED(accumulate),
                       RENDERBOOK_PROVIDED(draw_dots),
                       RENDERBOOK_PROVIDED(show),
                       RENDERBOOK_PROVIDED(emit_caustics),
                       RENDERBOOK_PROVIDED(add_paths)},
            .views = views_in(views()),
            .settings = declared_settings(),
            .experiments = experiments(),
            .rays_in = rays_in,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::photon

int main(int argc, char** argv) {
    return rb::lab_main(rb::photon::lab(), argc, argv);
}
