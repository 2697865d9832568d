// Lab 6's two renderers. The scene and the tasks outlive them.
#pragma once

#include "common/engines/ray/traced_scene.h"
#include "labs/06_photon/plan.h"

namespace rb::photon {

std::unique_ptr<Renderer> make_cpu_pipeline(const TracedScene& traced, const Plan& plan);
std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Plan& plan, TaskRunner& tasks);

// For `--skip`: the CPU reference in the place of each task.
void offer_stand_ins(const TracedScene& traced, TaskRunner& tasks);

}  // namespace rb::photon
