#include "common/app/loaded_scene.h"

#include <fmt/format.h>

#include "common/app/choose_bvh.h"
#include "common/device/identity.h"
#include "common/device/memory_budget.h"
#include "common/scene/readers/bare_model.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/text.h"

namespace rb {
namespace {

void require_room(const Job& job, Backend backend, double buffer_bytes) {
    constexpr double bytes_per_pixel = 56;  // read back, made an image, and encoded
    const std::string what = fmt::format("a picture of {}x{}", job.size.width, job.size.height);
    const bool is_on_gpu = backend != Backend::cpu && !device_is_emulated;
    if (is_on_gpu) require_device_memory(what, buffer_bytes);
    require_host_memory(what,
                        bytes_per_pixel * job.size.pixel_count() + (is_on_gpu ? 0 : buffer_bytes));
}

}  // namespace

LoadedScene::LoadedScene(const Lab& lab, const Options& options, const std::string& name)
    : lab_(lab), options_(options) {
    StageTimer setup(StageTimer::Clock::host);
    setup.run("load_scene", [&] { scene_ = load_scene(name, options.framing, lab.transport); });
    builder_ = choose_bvh(lab, options, scene_);
    make_renderer_ = lab.prepare(scene_, builder_, setup);
    setup_times_ = setup.finish_frame();
}

void LoadedScene::look_from(const Camera& camera) {
    scene_.camera = camera;
    turn_studio_lights(scene_);
}

std::string LoadedScene::code_of(Backend backend) {
    if (backend == Backend::gpu) return tasks().whose();
    return backend == Backend::cpu ? "the reference" : "the tuned kernels";
}

std::unique_ptr<Renderer> LoadedScene::make_renderer(const Job& job, Backend backend) {
    if (lab_.bytes_for != nullptr) require_room(job, backend, lab_.bytes_for(scene_, job, backend));
    TaskRunner* const runner = backend == Backend::gpu ? &tasks() : nullptr;
    return make_renderer_(job, Stages(lab_.stages, backend, runner));
}

TaskRunner& LoadedScene::tasks() {
    if (tasks_ == nullptr) {
        tasks_ =
            std::make_unique<TaskRunner>(lab_.folder, options_.solution, options_.skipped_tasks,
                                         options_.challenge, scene_.is_detailed());
    }
    return *tasks_;
}

}  // namespace rb
