#include "common/app/loaded_scene.h"

#include "common/app/choose_bvh.h"
#include "common/scene/bare_model.h"
#include "common/scene/load_scene.h"

namespace rb {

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
    return backend == Backend::cpu ? "the reference" : "the engine in common/";
}

std::unique_ptr<Renderer> LoadedScene::make_renderer(const Job& job, Backend backend) {
    return make_renderer_(job, backend, backend == Backend::gpu ? &tasks() : nullptr);
}

TaskRunner& LoadedScene::tasks() {
    if (tasks_ == nullptr) {
        tasks_ =
            std::make_unique<TaskRunner>(lab_.folder, options_.solution, options_.skipped_tasks);
    }
    return *tasks_;
}

}  // namespace rb
