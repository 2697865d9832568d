// Runs task 2, and judges its rays.
#pragma once

#include "reference_cpu/01_raycast/reference.h"
#include "tests/grader/grader.h"
#include "tests/grader/trial.h"

namespace rb::raycast {

grader::Watched<Ray> run_camera_rays(grader::Trial& trial, const Camera& camera, float aspect,
                                     const std::vector<vec2>& film);

// Fails the test unless the rays are those of the reference.
void check_camera_rays(const Camera& camera, float aspect, std::vector<vec2> film);

}  // namespace rb::raycast
