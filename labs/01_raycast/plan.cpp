#include "labs/01_raycast/plan.h"

#include <algorithm>
#include <array>

#include <omp.h>

#include "common/device/identity.h"
#include "labs/01_raycast/views.h"

namespace rb::raycast {
namespace {

// Rough rates, in triangle tests for a millisecond. They only decide how a frame is cut up.
constexpr double core_rate = 5e4;
constexpr double gpu_rate = 5e7;
constexpr double tests_for_a_bvh_ray = 20;

// A smaller band would leave most of a GPU idle, and take as long as this one.
constexpr double fewest_gpu_pixels = 65536;

int rows_for_a_pass(const Scene& scene, const Plan& plan, Backend backend, double pass_ms) {
    const auto primitives = static_cast<double>(scene.triangles.size() + scene.spheres.size());
    const double rays =
        plan.needs(Stage::colors) ? 1 + static_cast<double>(scene.lights.size()) : 1;
    const bool tests_all = plan.accel != Accel::bvh && plan.needs(Stage::hits);
    const double tests = rays * (tests_all ? primitives + 1 : tests_for_a_bvh_ray);
    const double pixels = backend == Backend::cpu || device_is_emulated
                              ? pass_ms * core_rate * omp_get_max_threads() / tests
                              : std::max(pass_ms * gpu_rate / tests, fewest_gpu_pixels);
    return static_cast<int>(std::clamp<double>(pixels / plan.size.width, 1, plan.size.height));
}

Accel accel_of(const Job& job, Backend backend) {
    const std::map<std::string, Accel> accels{
        {"brute", Accel::brute}, {"shared", Accel::shared}, {"bvh", Accel::bvh}};
    return backend == Backend::tuned ? Accel::bvh : accels.at(job.choices.at("accel"));
}

}  // namespace

Plan::Plan(const Scene& scene, const Job& job, Backend backend)
    : size(job.size),
      view(job.view),
      last_stage(last_stage_of(job.view)),
      accel(accel_of(job, backend)),
      band_rows(rows_for_a_pass(scene, *this, backend, job.pass_ms)) {}

Band Plan::band(int pass) const {
    const int top = pass * band_rows;
    return {top * size.width, std::min(band_rows, size.height - top) * size.width};
}

void Plan::run(StageTimer& timer, Stage stage, const std::function<void()>& work) const {
    if (needs(stage)) timer.run(name_of(stage), work);
}

std::string name_of(Stage stage) {
    return std::array{"first_kernel", "camera_rays", "closest_hit", "surfaces",
                      "direct_light"}[static_cast<int>(stage)];
}

ImageSize block_shape(const std::string& text) {
    return {std::stoi(text), std::stoi(text.substr(text.find('x') + 1))};
}

}  // namespace rb::raycast
