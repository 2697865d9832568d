// Lab 1: ray casting.
#include "common/system/errors.h"
#include "labs/01_raycast/backends.h"
#include "labs/01_raycast/experiments.h"
#include "labs/01_raycast/views.h"

namespace rb::raycast {
namespace {

MakeRenderer prepare(const Scene& scene, StageTimer& setup) {
    if (scene.camera.lens_radius > 0) {
        throw InputError("camera.lens_radius: lab 1 has a pinhole camera, and a lens needs lab 3");
    }
    const auto bvh = std::make_shared<Bvh>();
    setup.run("build_bvh", [&] { *bvh = build_bvh(scene); });

    // Renderers that live at the same time, as a window's do, share one copy on the device.
    return [&scene, bvh, uploaded = std::weak_ptr<SceneBuffers>()](const Job& job, Backend backend,
                                                                   TaskRunner* tasks) mutable {
        if (backend == Backend::cpu) return make_cpu_pipeline(scene, *bvh, job);
        const auto buffers =
            uploaded.expired() ? std::make_shared<SceneBuffers>(scene, *bvh) : uploaded.lock();
        uploaded = buffers;
        if (backend == Backend::tuned) return make_tuned(scene, buffers, job);
        offer_stand_ins(scene, *bvh, *tasks);
        return make_pipeline(scene, buffers, job, *tasks);
    };
}

Lab lab() {
    return {.folder = "01_raycast",
            .title = "Lab 1: ray casting",
            .default_scene = "knot",
            .default_size = {1280, 720},
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .views = views(),
            .choices = {{.name = "accel",
                         .help = "How rays find their hits: task 3, 5 or 6",
                         .values = {"brute", "shared", "bvh"},
                         .default_value = "bvh",
                         .backends = {Backend::cpu, Backend::gpu}},
                        {.name = "block",
                         .help = "The tuned kernel's threads in a block",
                         .values = block_shapes(),
                         .default_value = "8x8",
                         .backends = {Backend::tuned}}},
            .experiments = experiments(),
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::raycast

int main(int argc, char** argv) {
    return rb::lab_main(rb::raycast::lab(), argc, argv);
}
