#include "labs/02_aa/plan.h"

#include <algorithm>

#include "common/scene/camera_moves.h"
#include "common/system/errors.h"
#include "labs/02_aa/views.h"

namespace rb::aa {
namespace {

using Words = std::vector<std::string>;

const Words methods{"none", "ssaa", "taa"};
const Words paths{"still", "pan", "orbit", "dolly"};
const Words jitters{"halton", "buggy", "none"};

template <class Enum>
Enum one_of(const Words& words, const std::string& word) {
    return static_cast<Enum>(std::ranges::find(words, word) - words.begin());
}

int whole_number_in(const std::string& value) {
    return static_cast<int>(number_in(value));
}

}  // namespace

std::vector<Setting> settings() {
    using enum NumberRange::Kind;
    const Condition taa{"aa", {"taa"}};
    return {{.name = "aa",
             .help = "One ray through each pixel's centre, a grid of rays, or one ray in each of "
                     "many frames",
             .default_value = "taa",
             .values = methods,
             .only_with = Condition{"show", {"color", "jitter", "motion", "clamp", "error"}}},
            {.name = "grid",
             .help = "Supersample with N x N rays",
             .default_value = "2",
             .values = {"1", "2", "3", "4", "8"},
             .range = NumberRange{whole, 1, 128},
             .only_with = Condition{"aa", {"ssaa"}}},
            {.name = "frames",
             .help = "How many frames to blend",
             .default_value = "32",
             .values = {"1", "2", "8", "32", "128"},
             .range = NumberRange{whole, 1, 100'000},
             .only_with = taa},
            {.name = "alpha",
             .help = "The weight of the newest frame",
             .default_value = "0.1",
             .values = {"0.02", "0.05", "0.1", "0.2", "0.5", "1"},
             .range = NumberRange{above_least, 0, 1},
             .only_with = taa},
            {.name = "reproject",
             .help = "When the camera moves, move the history with it",
             .default_value = "on",
             .values = on_and_off,
             .only_with = taa},
            {.name = "clamp",
             .help = "When the camera moves, clamp the history to the new samples",
             .default_value = "on",
             .values = on_and_off,
             .only_with = taa},
            {.name = "jitter",
             .help = "Task 2's offsets, the same with a popular bug, or none",
             .default_value = "halton",
             .values = jitters,
             .only_with = taa},
            {.name = "path",
             .help = "How the camera moves, to arrive at the scene's view in the last frame",
             .default_value = "still",
             .values = paths,
             .only_with = taa},
            {.name = "speed",
             .help = "The eye's step in a frame, in pixels at the target's distance",
             .default_value = "2.5",
             .values = {"0.5", "2.5", "8"},
             .range = NumberRange{above_least, 0, 1000},
             .only_with = Condition{"path", {"pan", "orbit", "dolly"}}},
            {.name = "truth",
             .help = "Rays for each pixel of the image that errors are measured against",
             .default_value = "256",
             .values = {},
             .range = NumberRange{whole, 1, 16'384},
             .only_with = Condition{"show", {"error", "truth"}}}};
}

Plan::Plan(const Job& job)
    : size(job.size),
      show(one_of<Show>(names_of(views(), &View::name), job.view)),
      method(one_of<Method>(methods, job.settings.at("aa"))),
      grid_side(whole_number_in(job.settings.at("grid"))),
      frames(whole_number_in(job.settings.at("frames"))),
      alpha(number_in(job.settings.at("alpha"))),
      reprojects(job.settings.at("reproject") == "on"),
      clamps(job.settings.at("clamp") == "on" && show != Show::motion),
      jitter(one_of<Jitter>(jitters, job.settings.at("jitter"))),
      path(one_of<Path>(paths, job.settings.at("path"))),
      speed(number_in(job.settings.at("speed"))),
      truth_rays(whole_number_in(job.settings.at("truth"))),
      seed(job.seed) {
    if (show == Show::depth || show == Show::normal) method = Method::none;
    const bool is_of_taa = show == Show::jitter || show == Show::motion || show == Show::clamp;
    if (is_of_taa && method != Method::taa) {
        throw InputError("--show {} is a part of TAA, so it needs --aa taa", job.view);
    }
}

// The camera swings to and fro, so that no number of frames takes it out of the scene. It passes
// `last` at full speed.
Camera Plan::camera_at(int frame, const Camera& last) const {
    constexpr float frames_per_radian = 32;
    const int time = frame - (frames - 1);
    if (path == Path::still || time == 0) return last;

    const float pixels = speed * frames_per_radian * std::sin(time / frames_per_radian);
    const float pixel_size = 2 * std::tan(glm::radians(last.fov_degrees) / 2) / size.height;
    const float way = pixels * pixel_size;  // as a share of the target's distance
    if (path == Path::orbit) return orbited(last, {-way / radians_per_height, 0});
    return flown(last, path == Path::pan ? vec3(way, 0, 0) : vec3(0, 0, way));
}

}  // namespace rb::aa
