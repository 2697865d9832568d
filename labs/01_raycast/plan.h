// How a job is rendered: up to which stage, on which rung, and in how many bands.
#pragma once

#include "common/app/lab.h"
#include "labs/01_raycast/frame.h"

namespace rb::raycast {

enum class Accel { brute, shared, bvh };

struct Plan {
    Plan(const Scene& scene, const Job& job, Backend backend);

    ImageSize size;
    std::string view;
    Stage last_stage;
    Accel accel;
    Bands bands;

    bool needs(Stage stage) const { return stage <= last_stage; }
    int length_of(Stage stage) const { return needs(stage) ? size.pixel_count() : 0; }

    // The tuned kernel keeps only what is shown, and the hits for the counters.
    int stored_of(Stage stage, Backend backend) const {
        const bool is_stored =
            backend != Backend::tuned || stage == last_stage || stage == Stage::hits;
        return is_stored ? length_of(stage) : 0;
    }

    // Runs a stage under its name, if the view needs it.
    void run(StageTimer& timer, Stage stage, const std::function<void()>& work) const;
};

std::string name_of(Stage stage);

// "8x4" as its two numbers.
ImageSize block_shape(const std::string& text);

}  // namespace rb::raycast
