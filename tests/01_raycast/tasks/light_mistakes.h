// The typical mistakes in direct light: in the shadow rays, and in the formula.
#pragma once

#include "tests/01_raycast/tasks/light_trial.h"

namespace rb::raycast {

void add_light_evidence(const Scene& scene, const std::vector<Surface>& surfaces,
                        const std::vector<ShadowPass>& passes, const std::vector<Rgb>& colors);

}  // namespace rb::raycast
