// The steps that the models of all cameras share.
#pragma once

#include <cmath>

#include "tests/grader/mistakes.h"

namespace rb::grader {

inline float tangent_of(float half_fov, Mistakes mistakes) {
    const char* const name = "tan(fov / 2)";
    if (mistakes.is(name, "is the sine")) return std::sin(half_fov);
    if (mistakes.is(name, "is the arctangent")) return std::atan(half_fov);
    if (mistakes.is(name, "is the angle itself")) return half_fov;
    if (mistakes.is(name, "is tan(fov) / 2")) return std::tan(2 * half_fov) / 2;
    return mistakes.step(name, std::tan(half_fov));
}

}  // namespace rb::grader
