// Lab 3: wavefront path tracing.
#include <utility>

#include "common/system/errors.h"
#include "labs/03_pathtrace/backends.h"
#include "labs/03_pathtrace/experiments.h"
#include "labs/03_pathtrace/plan.h"
#include "labs/03_pathtrace/settings.h"
#include "labs/03_pathtrace/views.h"

namespace rb::pathtrace {
namespace {

bool loses_point_lights(const Scene& scene, const Job& job) {
    return !scene.lights.empty() && job.view == "color" &&
           job.settings.at("light-sampling") == "off";
}

// Most paths end after a few bounces.
double rays_in(const Job& job) {
    return 5.0 * number_in(job.settings.at("spp")) * job.size.pixel_count();
}

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    constexpr double for_a_pixel = sizeof(Rgb) + sizeof(Tally);
    constexpr double for_a_path =
        2 * (sizeof(Path) + sizeof(Hit) + sizeof(int)) + sizeof(Interaction);
    if (backend == Backend::tuned) return for_a_pixel * job.size.pixel_count();
    const Plan plan(scene, job, backend);
    const auto for_its_samples = static_cast<double>(sizeof(Rgb) + sizeof(Hit) * plan.cache_slots);
    return (for_a_pixel + for_its_samples) * job.size.pixel_count() +
           for_a_path * plan.bands[0].count;
}

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);

    return
        [traced, has_warned = false](const Job& job, Backend backend, TaskRunner* tasks) mutable {
            if (loses_point_lights(traced->scene(), job) && !std::exchange(has_warned, true)) {
                warn(
                    "no path hits a point light by chance, so with --no-light-sampling they give "
                    "no light");
            }
            if (backend == Backend::cpu) return make_cpu_pipeline(*traced, job);
            if (backend == Backend::tuned) return make_tuned(*traced, job);
            offer_stand_ins(traced->scene(), *tasks);
            return make_pipeline(*traced, job, *tasks);
        };
}

Lab lab() {
    return {.folder = "03_pathtrace",
            .title = "Lab 3: path tracing",
            .default_scene = "still_life",
            .default_size = {480, 270},
            .size_in_window = {960, 540},
            .transport = Transport::bounced,
            .backends = {Backend::cpu, Backend::gpu, Backend::tuned},
            .views = views(),
            .settings = settings(),
            .experiments = experiments(),
            .bytes_for = bytes_for,
            .rays_in = rays_in,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::pathtrace

int main(int argc, char** argv) {
    return rb::lab_main(rb::pathtrace::lab(), argc, argv);
}
