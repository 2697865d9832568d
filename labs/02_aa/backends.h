// Lab 2's two renderers. The scene and the tasks outlive them.
#pragma once

#include "common/app/lab.h"
#include "common/engines/ray/traced_scene.h"

namespace rb::aa {

std::unique_ptr<Renderer> make_cpu_pipeline(const TracedScene& traced, const Job& job);
std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks);

// For `--skip`: the CPU reference in the place of each task.
void offer_stand_ins(const TracedScene& traced, TaskRunner& tasks);

}  // namespace rb::aa
