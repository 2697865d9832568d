// Lab 5: many lights.
#include "common/device/memory.h"
#include "common/device/shared_upload.h"
#include "common/scene/load_scene.h"
#include "labs/05_forwardplus/backends.h"
#include "labs/05_forwardplus/experiments.h"
#include "labs/05_forwardplus/frame.h"
#include "labs/05_forwardplus/views.h"

namespace rb::forwardplus {
namespace {

double bytes_for(const Scene& scene, const Job& job, Backend /*backend*/) {
    const Plan plan(job);
    return bytes_in(FrameOf<Weighed>(plan, plan.lights_of(scene).size()));
}

MakeRenderer prepare(const Scene& scene, BvhBuilder /*builder*/, StageTimer& /*setup*/) {
    require_pinhole(scene.camera, 5);
    return [&scene, upload = SharedUpload<ModelBuffers>()](const Job& job, Backend backend,
                                                           TaskRunner* tasks) mutable {
        if (backend == Backend::cpu) return make_cpu_pipeline(scene, job);
        offer_stand_ins(scene, *tasks);
        return make_pipeline(scene, upload.of(scene), job, *tasks);
    };
}

Lab lab() {
    return {.folder = "05_forwardplus",
            .title = "Lab 5: many lights",
            .default_scene = "hall",
            .default_size = {1280, 720},
            .transport = Transport::rasterized,
            .backends = {Backend::cpu, Backend::gpu},
            .views = views(),
            .settings = settings(),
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
