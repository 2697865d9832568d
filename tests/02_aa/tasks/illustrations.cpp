// The picture that shows what a failing task does. All other stages come from the reference.
#include "common/image/jitter_plot.h"
#include "common/scene/camera_moves.h"
#include "common/scene/readers/load_scene.h"
#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/grader.h"
#include "tests/grader/illustration.h"

namespace rb::aa {
namespace {

using namespace grader;

constexpr ImageSize size{203, 117};  // fills no block

// The wheel and the tower, from near enough for single spokes and wires to show.
struct Stage {
    Scene scene = load_scene("windmill", {.target = vec3(-2.5F, 3.6F, 0), .fov_degrees = 26});
    Bvh bvh = build_bvh(scene);
    Camera before =
        flown(load_scene("windmill", {.target = vec3(-2.9F, 3.7F, 0), .fov_degrees = 26}).camera,
              {-0.005F, 0, 0});

    struct Shot {
        Colors colors = Colors(size.pixel_count());
        std::vector<float> depths = std::vector<float>(size.pixel_count());
    };

    Shot shot(const Camera& camera, vec2 offset = vec2(0)) const {
        Shot result;
        reference::trace({scene, bvh, viewport_of(camera, size)}, size, offset,
                         /*shows_normals=*/false, result.colors, result.depths);
        return result;
    }
};

std::vector<History> history_of(const Colors& picture, float trust) {
    std::vector<History> history(picture.size());
    std::vector<vec2> motion(picture.size());
    reference::keep_in_place(trust, picture, motion, history);
    return history;
}

Illustration of_supersample(const Stage& stage, Trial& trial) {
    Colors expected(size.pixel_count());
    reference::supersample({stage.scene, stage.bvh, viewport_of(stage.scene.camera, size)}, size, 2,
                           expected);
    return {{size, expected},
            {size, run_supersample(trial, stage.scene, stage.bvh, size, 2).contents()}};
}

Illustration of_jitter(Trial& trial) {
    std::vector<vec2> expected(16);
    reference::halton_jitter(expected);
    return {jitter_plot(size, expected),
            jitter_plot(size, run_halton_jitter(trial, 16).contents())};
}

// The first frames of a picture, from memory that was never written.
Illustration of_blend(const Stage& stage, Trial& trial) {
    constexpr float alpha = 0.2F;
    std::vector<vec2> offsets(5);
    reference::halton_jitter(offsets);
    Illustration pair{filled_image(size, Rgb(NAN)), filled_image(size, Rgb(NAN))};
    for (float trust = 0; const vec2 offset : offsets) {
        const Colors samples = stage.shot(stage.scene.camera, offset).colors;
        reference::blend(alpha, samples, history_of(pair.expected.pixels, trust),
                         pair.expected.pixels);
        pair.actual.pixels =
            run_blend(trial, {size, alpha, samples, history_of(pair.actual.pixels, trust)})
                .contents();
        trust = 0.9F;
    }
    return pair;
}

// The history after one move, and black where there is none.
Illustration of_reproject(const Stage& stage, Trial& trial) {
    const Move move{size, Pinhole(stage.before, size.aspect()),
                    Pinhole(stage.scene.camera, size.aspect())};
    const Colors last_picture = stage.shot(stage.before).colors;
    const std::vector<float> depths = stage.shot(stage.scene.camera).depths;
    std::vector<vec2> motion(depths.size());
    std::vector<History> expected(depths.size());
    reference::reproject(move, depths, last_picture, motion, expected);
    const auto color_of = [](History past) { return past.trust == 0 ? Rgb(0) : past.color; };
    return {image_of(size, expected, color_of),
            image_of(size, run_reproject(trial, move, depths, last_picture).history.contents(),
                     color_of)};
}

// One frame after a move, with a history that is all ghost.
Illustration of_clamp(const Stage& stage, Trial& trial) {
    const Blending inputs{size, 0.1F, stage.shot(stage.scene.camera).colors,
                          history_of(stage.shot(stage.before).colors, 1)};
    Colors expected(size.pixel_count());
    reference::clamp_and_blend(size, inputs.alpha, inputs.samples, inputs.history, expected);
    return {{size, expected}, {size, run_clamp_and_blend(trial, inputs).picture.contents()}};
}

Illustration illustrate_task(const std::string& id) {
    Trial trial;
    if (id == "2.1") return of_supersample({}, trial);
    if (id == "2.2") return of_jitter(trial);
    if (id == "2.3") return of_blend({}, trial);
    if (id == "2.4") return of_reproject({}, trial);
    if (id == "2.5") return of_clamp({}, trial);
    fail("task {} makes a number, and no picture", id);
}

}  // namespace
}  // namespace rb::aa

rb::grader::Illustration rb::grader::illustrate() {
    return aa::illustrate_task(task_id());
}
