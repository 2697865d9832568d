// Lab 1's three renderers. The scene, the BVH and the tasks outlive them.
#pragma once

#include "common/app/lab.h"
#include "common/engines/ray/traced_scene.h"

namespace rb::raycast {

std::unique_ptr<Renderer> make_cpu_pipeline(const Scene& scene, const Bvh& bvh, const Job& job);
std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks);
std::unique_ptr<Renderer> make_tuned(TracedScene& traced, const Job& job);

// For `--skip`: the CPU reference in the place of each task.
void offer_stand_ins(const TracedScene& traced, TaskRunner& tasks);

}  // namespace rb::raycast
