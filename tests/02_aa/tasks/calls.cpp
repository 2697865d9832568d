#include "tests/02_aa/tasks/calls.h"

#include "common/engines/ray/scene_buffers.h"
#include "tests/grader/grader.h"

namespace rb::aa {

using namespace grader;

Watched<Rgb> run_supersample(Trial& trial, const Scene& scene, const Bvh& bvh, ImageSize size,
                             int grid_side) {
    const SceneBuffers buffers(scene, bvh);
    const auto picture = trial.output<Rgb>("picture", size);
    task<decltype(supersample)>()({buffers.view(), viewport_of(scene.camera, size)}, size,
                                  grid_side, picture);
    trial.finish();
    return picture;
}

Colors expected_supersample(const Scene& scene, const Bvh& bvh, ImageSize size, int grid_side) {
    Colors picture(size.pixel_count());
    reference::supersample({host_view(scene, bvh), viewport_of(scene.camera, size)}, size,
                           grid_side, host_span(picture));
    return picture;
}

Watched<vec2> run_halton_jitter(Trial& trial, int count) {
    const auto offsets = trial.output<vec2>("offsets", count);
    task<decltype(halton_jitter)>()(offsets);
    trial.finish();
    return offsets;
}

std::vector<vec2> expected_halton_jitter(int count) {
    std::vector<vec2> offsets(count);
    reference::halton_jitter(host_span(offsets));
    return offsets;
}

Watched<Rgb> run_blend(Trial& trial, const Blending& inputs) {
    const auto picture = trial.output<Rgb>("picture", inputs.samples.size());
    task<decltype(blend)>()(inputs.alpha, trial.input("samples", inputs.samples),
                            trial.input("history", inputs.history), picture);
    trial.finish();
    return picture;
}

Colors expected_blend(const Blending& inputs) {
    Colors picture(inputs.samples.size());
    reference::blend(inputs.alpha, host_span(inputs.samples), host_span(inputs.history),
                     host_span(picture));
    return picture;
}

ClampBuffers run_clamp_and_blend(Trial& trial, const Blending& inputs) {
    const auto samples = trial.input("samples", inputs.samples);
    const auto picture = trial.output<Rgb>("picture", inputs.size);
    task<decltype(clamp_and_blend)>()(inputs.size, inputs.alpha, samples,
                                      trial.input("history", inputs.history), picture);
    trial.finish();
    return {samples, picture};
}

Colors expected_clamp_and_blend(const Blending& inputs) {
    Colors picture(inputs.samples.size());
    reference::clamp_and_blend(inputs.size, inputs.alpha, host_span(inputs.samples),
                               host_span(inputs.history), host_span(picture));
    return picture;
}

ReprojectBuffers run_reproject(Trial& trial, const Move& move, const std::vector<float>& depths,
                               const Colors& last_picture) {
    const auto motion = trial.output<vec2>("motion", move.size);
    const auto history = trial.output<History>("history", move.size);
    task<decltype(reproject)>()(move, trial.input("depths", depths),
                                trial.input("last_picture", last_picture), motion, history);
    trial.finish();
    return {motion, history};
}

Reprojection expected_reproject(const Move& move, const std::vector<float>& depths,
                                const Colors& last_picture) {
    Reprojection result{std::vector<vec2>(depths.size()), std::vector<History>(depths.size())};
    reference::reproject(move, host_span(depths), host_span(last_picture), host_span(result.motion),
                         host_span(result.history));
    return result;
}

}  // namespace rb::aa
