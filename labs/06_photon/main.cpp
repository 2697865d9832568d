// Lab 6: photon mapping.
#include <utility>

#include "common/system/errors.h"
#include "labs/06_photon/backends.h"
#include "labs/06_photon/experiments.h"
#include "labs/06_photon/settings.h"
#include "labs/06_photon/views.h"

namespace rb::photon {
namespace {

bool wastes_photons(const Plan& plan) {
    return plan.gathers() && !plan.has_odds() && plan.pilot.is_wasted;
}

// A few for each photon, and for each pixel.
double rays_in(const Job& job) {
    const auto number = [&](const char* name) { return double{number_in(job.settings.at(name))}; };
    return 5 * number("passes") * (number("photons") + job.size.pixel_count());
}

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);

    return [traced, is_first = true](const Job& job, Backend backend, TaskRunner* tasks) mutable {
        const Plan plan({traced->scene(), traced->bvh()}, job, backend);
        if (std::exchange(is_first, false) && wastes_photons(plan)) {
            warn(
                "nearly all photons land far from the camera, so the picture will be blotchy. "
                "Make the floor smaller, or try --method bidirectional");
        }
        if (backend == Backend::cpu) return make_cpu_pipeline(*traced, plan);
        offer_stand_ins(*traced, *tasks);
        return make_pipeline(*traced, plan, *tasks);
    };
}

Lab lab() {
    return {.folder = "06_photon",
            .title = "Lab 6: photon mapping",
            .default_scene = "pool",
            .default_size = {480, 270},
            .size_in_window = {960, 540},
            .transport = Transport::photons,
            .backends = {Backend::cpu, Backend::gpu},
            .views = views_in(views()),
            .settings = settings(),
            .experiments = experiments(),
            .rays_in = rays_in,
            .prepare = prepare};
}

}  // namespace
}  // namespace rb::photon

int main(int argc, char** argv) {
    return rb::lab_main(rb::photon::lab(), argc, argv);
}
