// Lab 4: a graphics pipeline.
#include "common/device/memory_budget.h"
#include "common/device/shared_upload.h"
#include "common/scene/readers/load_scene.h"
#include "labs/04_rasterizer/backends.h"
#include "labs/04_rasterizer/experiments.h"
#include "labs/04_rasterizer/frame.h"
#include "labs/04_rasterizer/views.h"

namespace rb::rasterizer {
namespace {

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    const auto vertices = static_cast<int>(scene.models.positions.size());
    return bytes_in(FrameOf<Weighed>(Plan(job), vertices, backend != Backend::tuned));
}

MakeRenderer prepare(const Scene& scene, BvhBuilder /*builder*/, StageTimer& /*setup*/) {
    require_pinhole(scene.camera, 4);
    return [&scene, upload = SharedUpload<ModelBuffers>()](const Job& job, Backend backend,
                                                           TaskRunner* tasks) mutable {
        if (backend == Backend::cpu) return make_cpu_pipeline(scene, job);
        const std::shared_ptr<ModelBuffers> buffers = upload.of(scene);
        if (backend == Backend::tuned) return make_tuned(scene, buffers, job);
        offer_stand_ins(scene, *tasks);
        return make_pipeline(scene, buffers, job, *tasks);
    };
}

Lab lab() {
    return {.folder = "04_rasterizer",
            .title = "Lab 4: a graphics pipeline",
            .default_scene = "planets",
            .default_size = {1280, 720},
            .transport = Transport::rasterized,
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .views = views(),
            .settings = settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::rasterizer

int main(int argc, char** argv) {
    return rb::lab_main(rb::rasterizer::lab(), argc, argv);
}
