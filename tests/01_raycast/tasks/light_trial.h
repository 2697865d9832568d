// Runs task 4, and judges its colours.
#pragma once

#include "tests/01_raycast/tasks/hit_trial.h"
#include "tests/grader/grader.h"
#include "tests/grader/trial.h"

namespace rb::raycast {

constexpr float relative_color_tolerance = 1e-3F;
constexpr float absolute_color_tolerance = 1e-4F;  // the scenes are lit to about 1

bool is_same_color(Rgb actual, Rgb expected);

// One call of shadows.trace().
struct ShadowPass {
    std::vector<Ray> rays;
    std::vector<Hit> hits;
};

// The reference traces the task's shadow rays, so that a mistake in task 3 costs nothing here.
class ReferenceShadows final : public ShadowRays {
public:
    ReferenceShadows(grader::Trial& trial, const Scene& scene, std::size_t count);

    void trace() override;
    void require_traced_if_read() const;

    grader::Watched<Ray> written;
    std::vector<ShadowPass> passes;
    bool was_read_early = false;  // `hits`, before the first trace()

private:
    const grader::Trial& trial_;
    const Scene& scene_;
    grader::Watched<Hit> found_;
};

struct LightTrial {
    LightTrial(const Scene& scene, const std::vector<Surface>& surfaces);

    grader::Trial trial;
    ReferenceShadows shadows;
    grader::Watched<Rgb> colors;
};

Rgb expected_color(const Scene& scene, const Surface& surface);

// Fails the test unless the colours are those of the reference.
void check_colors(Scene scene, std::vector<Surface> surfaces);

}  // namespace rb::raycast
