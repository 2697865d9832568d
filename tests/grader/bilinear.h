// The steps of a bilinear lookup, for the models of all tasks that have one.
#pragma once

#include <functional>

#include "common/math/vector.h"
#include "tests/grader/mistakes.h"

namespace rb::grader {

// `color_at` takes an offset from the top left one of the four.
inline Rgb bilinear(const std::function<Rgb(glm::ivec2)>& color_at, vec2 fraction,
                    Mistakes mistakes) {
    const auto corner = [&](const char* name, glm::ivec2 offset) {
        return mistakes.step(name, color_at(mistakes.step("each corner's offset", offset)));
    };
    const Rgb top_left = corner("the top left colour", {0, 0});
    const Rgb top_right = corner("the top right colour", {1, 0});
    const Rgb bottom_left = corner("the bottom left colour", {0, 1});
    const Rgb bottom_right = corner("the bottom right colour", {1, 1});
    const float down = mistakes.step("the fraction in y", fraction.y);
    const float across = mistakes.step("the fraction in x", fraction.x);
    const Rgb above = mix(top_left, top_right, mistakes.step("the upper row's fraction", across));
    const Rgb below =
        mix(bottom_left, bottom_right, mistakes.step("the lower row's fraction", across));
    return mix(above, below, mistakes.step("the fraction that mixes the two rows", down));
}

}  // namespace rb::grader
