#include "tests/02_aa/tasks/reproject_case.h"

#include <fmt/format.h>

namespace rb::aa {
namespace {

using namespace grader;
using glm::ivec2;

// In pixels, and in colours that differ by up to 1 from one pixel to the next. Rounding reaches 5e-4.
constexpr float tolerance = 3e-3F;

bool is_same_motion(vec2 actual, vec2 expected) {
    // Far off screen, a point is nearly beside the old eye, and rounding moves it a long way.
    constexpr float far_off = 2000;
    const float speed = length(expected);
    if (speed > far_off && expected != vec2(unseen)) return length(actual) > far_off / 2;
    return is_alike(vec3(actual, 0), vec3(expected, 0), tolerance + 1e-4F * speed);
}

std::string text_of(const Pinhole& camera) {
    using grader::text_of;
    return fmt::format("eye {}, forward {},\n  to_right_edge {}, to_top_edge {}",
                       text_of(camera.eye), text_of(camera.forward), text_of(camera.to_right_edge),
                       text_of(camera.to_top_edge));
}

std::string text_of(const History& past) {
    return past.trust == 0
               ? "trust 0"
               : fmt::format("color {}, trust {:g}", grader::text_of(past.color), past.trust);
}

}  // namespace

float ReprojectCase::nearest_depth(int i) const {
    const auto [width, height] = move.size;
    float least = infinity;
    for (int n = 0; n < 9; ++n) {
        const int x = std::clamp(i % width + n % 3 - 1, 0, width - 1);
        const int y = std::clamp(i / width + n / 3 - 1, 0, height - 1);
        least = std::min(least, depths[y * width + x]);
    }
    return least;
}

Rgb ReprojectCase::last_color(ivec2 pixel) const {
    const ivec2 inside = clamp(pixel, ivec2(0), ivec2(move.size.width, move.size.height) - 1);
    return last_picture[inside.y * move.size.width + inside.x];
}

std::vector<Reprojected> ReprojectCase::run(Trial& trial) const {
    const auto [motion, history] = run_reproject(trial, move, depths, last_picture);
    std::vector<Reprojected> results(depths.size());
    std::ranges::transform(download_image(motion, move.size), history.download(), results.begin(),
                           [](vec2 moved, History past) { return Reprojected{moved, past}; });
    return results;
}

std::vector<Reprojected> ReprojectCase::expected() const {
    const auto [motion, history] = expected_reproject(move, depths, last_picture);
    std::vector<Reprojected> results(depths.size());
    std::ranges::transform(motion, history, results.begin(),
                           [](vec2 moved, History past) { return Reprojected{moved, past}; });
    return results;
}

bool ReprojectCase::agree(int i, const Reprojected& actual, const Reprojected& expected) const {
    if (!is_same_motion(actual.motion, expected.motion)) return false;
    if (!checks_history || expected.is_at_a_jump ||
        std::isnan(expected.motion.x + expected.motion.y)) {
        return true;
    }

    // On the image's very border, rounding decides whether there is a history.
    const vec2 half = 0.5F * vec2(move.size.width, move.size.height);
    const vec2 to_border = abs(abs(center_of(i) - expected.motion - half) - half);
    if (std::min(to_border.x, to_border.y) < tolerance) return true;

    if (expected.history.trust == 0) return actual.history.trust == 0;
    return is_near(actual.history.trust, expected.history.trust, tolerance) &&
           is_near(actual.history.color, expected.history.color, tolerance);
}

Quantities ReprojectCase::fields(int i, const Reprojected& result) const {
    const vec2 middle = vec2(move.size.width, move.size.height) / 2.0F;
    Quantities all{{"the motion", result.motion},
                   {"the old position's offset from the image's centre",
                    center_of(i) - result.motion - middle}};
    if (!checks_history) return all;
    all.emplace_back("the history's trust", result.history.trust);
    if (result.history.trust != 0) {
        all.push_back(color_quantity("the history's colour", result.history.color));
    }
    return all;
}

void ReprojectCase::vary(Variations& vary) {
    vary.as_if(
        "the eye has moved the opposite way. From the old eye to the new is now.eye - before.eye.",
        move.before.eye, 2.0F * move.now.eye - move.before.eye);
    std::vector<float> inverses = depths;
    std::ranges::for_each(inverses, [](float& depth) { depth = std::max(1 / depth, 1e-9F); });
    vary.as_if("each depth is inverted.", depths, inverses);
}

Mismatch ReprojectCase::describe(int i, const Reprojected& actual,
                                 const Reprojected& expected) const {
    if (!is_same_motion(actual.motion, expected.motion)) {
        return {fmt::format("{}, nearest depth {:g}\nbefore: {}\nnow: {}",
                            pixel_text("motion", i, move.size), nearest_depth(i),
                            text_of(move.before), text_of(move.now)),
                grader::text_of(expected.motion), grader::text_of(actual.motion)};
    }
    const vec2 place = center_of(i) - expected.motion;
    std::string input = fmt::format("{}\nits motion is right, and leads back to {}",
                                    pixel_text("history", i, move.size), grader::text_of(place));
    for (int n = 0; n < 4 && expected.history.trust > 0; ++n) {
        const ivec2 pixel = ivec2(floor(place - 0.5F)) + ivec2(n % 2, n / 2);
        input += fmt::format("\nthe last picture at {} is {}", grader::text_of(vec2(pixel) + 0.5F),
                             grader::text_of(last_color(pixel)));
    }
    return {input, text_of(expected.history), text_of(actual.history)};
}

}  // namespace rb::aa
