// A scene, loaded and prepared once, from which any back end can render.
#pragma once

#include "common/app/options.h"
#include "common/tasks/task_runner.h"

namespace rb {

class LoadedScene {
public:
    LoadedScene(const Lab& lab, const Options& options, const std::string& name);
    LoadedScene(const LoadedScene&) = delete;  // renderers refer to the scene where it is
    LoadedScene& operator=(const LoadedScene&) = delete;

    const Scene& scene() const { return scene_; }
    BvhBuilder builder() const { return builder_; }
    const std::vector<StageTime>& setup_times() const { return setup_times_; }

    // Sets the camera for all later pictures.
    void look_from(const Camera& camera);

    // Whose code a back end runs, in words. For gpu, the first call compiles the learner's tasks.
    std::string code_of(Backend backend);

    // Compiles the tasks that were saved since the last call, and returns whether there were any.
    bool reload_tasks() { return tasks_ != nullptr && tasks_->reload(); }

    // In place of the tasks that the options choose.
    void use_tasks(std::unique_ptr<TaskRunner> tasks) { tasks_ = std::move(tasks); }

    const Lab& lab() const { return lab_; }
    const Options& options() const { return options_; }

    std::unique_ptr<Renderer> make_renderer(const Job& job, Backend backend);

private:
    TaskRunner& tasks();

    const Lab& lab_;
    const Options& options_;
    Scene scene_;
    BvhBuilder builder_;
    MakeRenderer make_renderer_;
    std::vector<StageTime> setup_times_;
    std::unique_ptr<TaskRunner> tasks_;
};

}  // namespace rb
