// Lab 1: ray casting.
#include "common/device/memory.h"
#include "common/scene/readers/load_scene.h"
#include "labs/01_raycast/backends.h"
#include "labs/01_raycast/experiments.h"
#include "labs/01_raycast/plan.h"
#include "labs/01_raycast/views.h"

namespace rb::raycast {
namespace {

// With a few shadow rays.
double rays_in(const Job& job) {
    return 4.0 * job.size.pixel_count();
}

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    const Plan plan(scene, job, backend);
    return bytes_in(
        make_frame<Weighed>([&](Stage stage) { return plan.stored_of(stage, backend); }));
}

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    require_pinhole(scene.camera, 1);
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);

    return [traced](const Job& job, Backend backend, TaskRunner* tasks) {
        if (backend == Backend::cpu) return make_cpu_pipeline(traced->scene(), traced->bvh(), job);
        if (backend == Backend::tuned) return make_tuned(*traced, job);
        offer_stand_ins(*traced, *tasks);
        return make_pipeline(*traced, job, *tasks);
    };
}

Lab lab() {
    return {.folder = "01_raycast",
            .title = "Lab 1: ray casting",
            .default_scene = "knot",
            .default_size = {1280, 720},
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .views = views(),
            .settings = {{.name = "accel",
                          .help = "How rays find their hits: task 3, 5 or 6",
                          .default_value = "bvh",
                          .values = {"brute", "shared", "bvh"},
                          .only_with = Condition{"backend", {"cpu", "gpu"}}},
                         {.name = "beams",
                          .help = "Trace the camera rays of 8x8 pixels together",
                          .default_value = "on",
                          .values = on_and_off,
                          .only_with = Condition{"backend", {"tuned"}}},
                         {.name = "block",
                          .help = "Threads in a block of the tuned kernel for single rays",
                          .default_value = "8x8",
                          .values = block_shapes(),
                          .only_with = Condition{"backend", {"tuned"}}}},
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
