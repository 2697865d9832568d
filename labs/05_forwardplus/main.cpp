// Lab 5: many lights.
#include <utility>

#include "common/device/memory_budget.h"
#include "common/device/shared_upload.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/errors.h"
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

// A window has keys with which to add the lights.
bool shapes_no_lights(const Scene& scene, const Job& job) {
    const Plan plan(job);
    const bool shapes = !std::isnan(plan.light_range) || plan.light_spread != 1 || plan.seconds > 0;
    return shapes && plan.lights_of(scene).field.size() == 0 && !job.is_live;
}

MakeRenderer prepare(const Scene& scene, BvhBuilder /*builder*/, StageTimer& /*setup*/) {
    require_pinhole(scene.camera, 5);
    return [&scene, upload = SharedUpload<ModelBuffers>(), is_first = true](
               const Job& job, Backend backend, TaskRunner* tasks) mutable {
        if (std::exchange(is_first, false) && shapes_no_lights(scene, job)) {
            warn("--light-range, --light-spread and --time have no effect without --lights");
        }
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
