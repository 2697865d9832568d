// Lab 2: anti-aliasing, by supersampling and over time.
#include "common/device/memory_budget.h"
#include "common/scene/readers/load_scene.h"
#include "labs/02_aa/backends.h"
#include "labs/02_aa/experiments.h"
#include "labs/02_aa/frame.h"
#include "labs/02_aa/views.h"

namespace rb::aa {
namespace {

// With a few shadow rays for each sample.
double rays_in(const Job& job) {
    const std::string& method = job.settings.at("aa");
    const double side = method == "ssaa" ? number_in(job.settings.at("grid")) : 1;
    const double frames = method == "taa" ? number_in(job.settings.at("frames")) : 1;
    return 4 * side * side * frames * job.size.pixel_count();
}

double bytes_for(const Scene& /*scene*/, const Job& job, Backend /*backend*/) {
    return bytes_in(make_frame<Weighed>(Plan(job)));
}

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    require_pinhole(scene.camera, 2);
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);

    return [traced](const Job& job, Backend backend, TaskRunner* tasks) {
        if (backend == Backend::cpu) return make_cpu_pipeline(*traced, job);
        offer_stand_ins(*traced, *tasks);
        return make_pipeline(*traced, job, *tasks);
    };
}

Lab lab() {
    return {.folder = "02_aa",
            .title = "Lab 2: anti-aliasing",
            .default_scene = "windmill",
            .default_size = {800, 450},
            .backends = {Backend::cpu, Backend::gpu},
            .views = views(),
            .settings = settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .rays_in = rays_in,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::aa

int main(int argc, char** argv) {
    return rb::lab_main(rb::aa::lab(), argc, argv);
}
