// One camera move for task 4, as check_elements takes it.
#pragma once

#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/elements.h"

namespace rb::aa {

struct Reprojected {
    vec2 motion;
    History history;
    bool is_at_a_jump =
        false;  // for a model: a small rounding error would change its history a lot
};

struct ReprojectCase {
    static const std::vector<grader::Suspect> suspects;

    Move move;
    std::vector<float> depths;
    Colors last_picture;
    bool checks_history = true;

    std::vector<Reprojected> run(grader::Trial& trial) const;
    std::vector<Reprojected> expected() const;
    Reprojected model(int i, grader::Mistakes mistakes) const;
    bool agree(int i, const Reprojected& actual, const Reprojected& expected) const;
    grader::Mismatch describe(int i, const Reprojected& actual, const Reprojected& expected) const;

    ImageSize shape() const { return move.size; }
    grader::Quantities fields(int i, const Reprojected& result) const;
    void vary(grader::Variations& vary);

    vec2 center_of(int i) const { return vec2(i % move.size.width, i / move.size.width) + 0.5F; }
    float nearest_depth(int i) const;
    Rgb last_color(glm::ivec2 pixel) const;
};

}  // namespace rb::aa
