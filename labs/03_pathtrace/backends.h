// Lab 3's three renderers. The scene and the tasks outlive them.
#pragma once

#include "common/app/lab.h"
#include "common/engines/ray/traced_scene.h"

namespace rb::pathtrace {

std::unique_ptr<Renderer> make_cpu_pipeline(const TracedScene& traced, const Job& job);
std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks);
std::unique_ptr<Renderer> make_tuned(TracedScene& traced, const Job& job);

// For `--skip`: the CPU reference in the place of each task.
void offer_stand_ins(const Scene& scene, TaskRunner& tasks);

}  // namespace rb::pathtrace
