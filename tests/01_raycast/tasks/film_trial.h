// Runs task 1, and judges its film.
#pragma once

#include "reference_cpu/01_raycast/reference.h"
#include "tests/grader/grader.h"
#include "tests/grader/trial.h"

namespace rb::raycast {

grader::Watched<vec2> run_first_kernel(grader::Trial& trial, ImageSize size);

// Fails the test unless the film is that of the reference.
void check_film(ImageSize size);

}  // namespace rb::raycast
