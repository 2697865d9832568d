// Measurements that answer the handout's questions with charts and magnified pictures.
#include <algorithm>

#include <fmt/format.h>

#include "common/app/simulation.h"
#include "common/app/study.h"
#include "common/device/buffer.h"
#include "common/math/quantile.h"
#include "labs/02_aa/support/support.h"

namespace rb::aa {
namespace {

// One edge needs few pixels, and leaves time for many frames.
constexpr ImageSize edge_size{96, 32};

// After this many frames, the first one's weight is under 5% at every alpha that is tried.
constexpr int frames_to_converge = 150;
constexpr int frames_averaged = 6;

const Axis error_axis{"RMSE against the truth"};
const Axis width_axis{"width of an edge, in pixels"};

// Film points of the scene "windmill". Each aliases in a different way.
const vec2 wheel(0.29F, 0.27F);
const vec2 tail(0.47F, 0.33F);
const vec2 wires(0.8F, 0.36F);
const vec2 pole(0.9F, 0.3F);
const vec2 tower(0.3F, 0.77F);

// The settings that differ from the defaults, under a name for a chart or a caption.
struct Variant {
    std::string name;
    SettingValues settings;
};

// The size is small, so that single pixels show. It is the same on every device, and so are the figures.
Study study_of(Bench& bench, const std::string& scene, ImageSize size = {320, 180}) {
    return {bench, scene, bench.job("color", size)};
}

Image picture_of(Study& study, const SettingValues& settings, const std::string& view = "color") {
    return study.render(settings, view).output.image;
}

Image truth_of(Study& study) {
    return picture_of(study, {{"truth", "128"}}, "truth");
}

// For a picture of the scene "edge": how many pixels wide a linear ramp from white to black must be to
// hold as much grey. It is 0 with no anti-aliasing, and 1 if each pixel has its exact mean.
// Across a ramp of width w, the sum of white * (1 - white) is w / 6.
double edge_width(const Image& picture) {
    double gray = 0;
    for (const Rgb& pixel : picture.pixels) {
        gray += pixel.x * (1 - pixel.x);
    }
    return 6 * gray / picture.size.height;
}

std::vector<Image> crops_of(const Image& picture, const std::vector<vec2>& places) {
    std::vector<Image> crops(places.size());
    std::ranges::transform(places, crops.begin(),
                           [&](vec2 place) { return cropped(picture, place, {64, 44}); });
    return crops;
}

void crops(Bench& bench) {
    const std::vector<Variant> variants{{"no anti-aliasing", {{"aa", "none"}}},
                                        {"2x2 SSAA", {{"aa", "ssaa"}, {"grid", "2"}}},
                                        {"TAA, 32 frames", {{"frames", "32"}}}};
    const std::vector places{wheel, wires, tower};
    Study study = study_of(bench, bench.options().scene);
    Gallery& gallery = bench.add_gallery({"Magnified", study.subject()});
    bench.expect("crops", 4);
    for (const auto& [name, settings] : variants) {
        gallery.columns.push_back({name, crops_of(picture_of(study, settings), places)});
    }
    gallery.columns.push_back({"the truth", crops_of(truth_of(study), places)});
}

void rays(Bench& bench) {
    const std::vector sides{1, 2, 3, 4, 6};
    const std::vector frame_counts{1, 2, 4, 8, 16, 32, 64};
    const std::vector<std::string> scenes{bench.options().scene, "edge"};
    bench.expect("rays",
                 static_cast<int>(scenes.size() * (1 + sides.size() + frame_counts.size())));
    for (const std::string& scene : scenes) {
        Study study = study_of(bench, scene);
        Chart& chart = bench.add_chart({fmt::format("Error in {}", scene),
                                        study.subject(),
                                        {"rays for each pixel", true},
                                        {error_axis.label, true},
                                        "SSAA traces its rays for each picture. TAA traces one for "
                                        "each frame, and the camera is still."});
        const Image ground_truth = truth_of(study);
        const auto add = [&](const char* method, int count, const SettingValues& settings) {
            const double error = compare_images(ground_truth, picture_of(study, settings)).rmse;
            chart.add(method, device_of(study.backend()), count, error);
        };
        for (const int side : sides) {
            add("SSAA", side * side, {{"aa", "ssaa"}, {"grid", std::to_string(side)}});
        }
        for (const int frames : frame_counts) {
            add("TAA", frames, {{"frames", std::to_string(frames)}});
        }
    }
}

// One frame's figures depend on its offset, so these are means over several.
void add_still_figures(Study& study, double alpha, Chart& shimmer, Chart& width) {
    double change = 0;
    double widths = 0;
    Image before;
    for (int later = 0; later <= frames_averaged; ++later) {
        Image now = picture_of(study, {{"alpha", fmt::format("{:g}", alpha)},
                                       {"frames", std::to_string(frames_to_converge + later)}});
        if (later > 0) {
            change += compare_images(before, now).rmse / frames_averaged;
            widths += edge_width(now) / frames_averaged;
        }
        before = std::move(now);
    }
    shimmer.add("still", device_of(study.backend()), alpha, change);
    width.add("still", device_of(study.backend()), alpha, widths);
}

void alpha(Bench& bench) {
    const std::vector alphas{0.02, 0.05, 0.1, 0.2, 0.5, 1.0};
    const std::vector<Variant> moving{{"panning", {}},
                                      {"panning, not clamped", {{"clamp", "off"}}}};
    const Axis alpha_axis{"alpha", true};
    Study study = study_of(bench, "edge", edge_size);
    const std::string subject =
        fmt::format("{}, after {} frames", study.subject(), frames_to_converge);
    Chart& shimmer =
        bench.add_chart({"Shimmer",
                         subject,
                         alpha_axis,
                         {"RMS change in a frame", true},
                         "Nothing moves, so any change from one frame to the next is flicker."});
    Chart& width = bench.add_chart(
        {"Sharpness", subject, alpha_axis, width_axis,
         "In an exact picture the width is 1. Less is jagged, and more is blurred."});
    bench.expect("alpha", static_cast<int>(alphas.size() * (frames_averaged + 1 + moving.size())));
    for (const double value : alphas) {
        add_still_figures(study, value, shimmer, width);
        for (auto [name, settings] : moving) {
            settings.insert({{"alpha", fmt::format("{:g}", value)},
                             {"frames", std::to_string(frames_to_converge)},
                             {"path", "pan"}});
            width.add(name, device_of(study.backend()), value,
                      edge_width(picture_of(study, settings)));
        }
    }
}

void motion(Bench& bench) {
    const std::vector<Variant> variants{
        {"no anti-aliasing", {{"aa", "none"}}},
        {"plain blending", {{"reproject", "off"}, {"clamp", "off"}}},
        {"reprojected", {{"clamp", "off"}}},
        {"reprojected and clamped", {}}};
    const Axis paths{"the camera's path", false, {"pan", "orbit", "dolly"}};
    Study study = study_of(bench, bench.options().scene);
    Gallery& gallery = bench.add_gallery({"Ghosts", study.subject() + ", --path pan",
                                          "The last of 32 frames, with the camera going right."});
    Chart& chart = bench.add_chart({"Error", study.subject(), paths, error_axis});
    bench.expect("motion", static_cast<int>(1 + paths.categories.size() * variants.size()));
    const Image ground_truth = truth_of(study);
    for (int index = 0; const std::string& path : paths.categories) {
        for (auto [name, settings] : variants) {
            settings["path"] = path;
            const Image picture = picture_of(study, settings);
            chart.add(name, device_of(study.backend()), index,
                      compare_images(ground_truth, picture).rmse);
            if (path == "pan") {
                gallery.columns.push_back({name, crops_of(picture, {tail, pole, tower})});
            }
        }
        ++index;
    }
}

void halton(Bench& bench) {
    const Axis jitters{"jitter", false, {"none", "halton", "buggy"}};
    const std::vector<std::string> captions{"no jitter", "first digit weighs 1 / base",
                                            "first digit weighs 1"};
    Study study = study_of(bench, bench.options().scene);
    Study edge = study_of(bench, "edge", edge_size);
    Gallery& gallery =
        bench.add_gallery({"The jitter, and the picture that it gives", study.subject(),
                           "The light square is the pixel that the dots are meant for."});
    Chart& width = bench.add_chart({"Sharpness", edge.subject() + ", still", jitters, width_axis,
                                    "In an exact picture the width is 1. The camera is still, so "
                                    "the blur does not come from reprojection."});
    bench.expect("halton", static_cast<int>(3 * captions.size()));
    for (int index = 0; const std::string& jitter : jitters.categories) {
        const SettingValues settings{{"jitter", jitter}};
        std::vector<Image> pictures = crops_of(picture_of(study, settings), {wheel, wires});
        pictures.insert(pictures.begin(), picture_of(study, settings, "jitter"));
        gallery.columns.push_back({captions[index], pictures});
        width.add("TAA", device_of(edge.backend()), index++,
                  edge_width(picture_of(edge, settings)));
    }
}

// The bytes that are read and written for each pixel. Any TAA must read a sample, its depth and the last picture, and write the next.
constexpr int min_bytes = 3 * sizeof(Rgb) + sizeof(float);
constexpr int reproject_bytes = sizeof(float) + sizeof(Rgb) + sizeof(vec2) + sizeof(History);
constexpr int clamp_bytes = sizeof(Rgb) + sizeof(History) + sizeof(Rgb);

// The median time of a copy on the device that reads half of these bytes, and writes the other half.
double ms_to_move(int pixels, int bytes_per_pixel) {
    constexpr int copies = 21;
    const int floats = pixels * (bytes_per_pixel / 2 / static_cast<int>(sizeof(float)));
    DeviceBuffer<float> from(floats);
    DeviceBuffer<float> to(floats);
    const auto copy = [&] {
        check(cudaMemcpy(to.data(), from.data(), floats * sizeof(float), cudaMemcpyDeviceToDevice));
    };
    StageTimer timer(StageTimer::Clock::device);
    std::vector<float> times;
    for (int i = 0; i < copies; ++i) {
        // The first copy keeps the device busy while the second is queued, as in a real frame.
        timer.run("ahead", copy);
        timer.run("copy", copy);
        times.push_back(static_cast<float>(timer.finish_frame().back().ms));
    }
    return quantile(times, 0.5).value_or(0);
}

void cost(Bench& bench) {
    const Axis parts{
        "stage", false, {"reproject", "clamp_and_blend", "both", "the least possible"}};
    Chart& traffic =
        bench.add_chart({"Traffic", "a moving camera", parts, {"bytes for each pixel"}});
    traffic.note =
        "Any TAA must read a sample, its depth and the last picture, and write the next picture.";
    for (int part = 0; const int bytes :
                       {reproject_bytes, clamp_bytes, reproject_bytes + clamp_bytes, min_bytes}) {
        traffic.add("read and written", "any device", part++, bytes);
    }
    if (bench.backend() == Backend::cpu || !bench.has_gpu_times()) {
        traffic.note += " A GPU adds a chart of the times.";
        return;
    }

    const int moves = bench.is_on_gpu() ? 16 : 1;
    Study study(bench, bench.options().scene, bench.job("color", {3840, 2160}, /*scale_down=*/2));
    const Measurement result =
        study.measure({{"path", "orbit"}, {"frames", std::to_string(moves + 1)}});
    const auto ms_of = [&](const char* stage) {
        return time_of(result.frame, stage).value_or(0) / moves;
    };
    const double both = ms_of("reproject") + ms_of("clamp_and_blend");
    std::optional<Simulation> simulation;
    if (result.is_simulated) simulation.emplace(bench.lab(), bench.options());
    const double least = ms_to_move(study.size().pixel_count(), min_bytes);

    Chart& time =
        bench.add_chart({"Time",
                         study.subject() + ", --path orbit",
                         parts,
                         {"ms for a frame"},
                         study.note_on_times(fmt::format(
                             "The last bar is a plain copy of the bytes that any TAA must "
                             "move. The two stages together take {:.2f} times as long.",
                             both / least))});
    for (int part = 0;
         const double ms : {ms_of("reproject"), ms_of("clamp_and_blend"), both, least}) {
        time.add("time", result.device, part++, ms);
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"crops", "Three ways, side by side",
         "Which aliasing do four rays remove, and which needs more?", crops},
        {"rays", "Error against rays",
         "How much does each further ray help, and why does TAA stop improving?", rays},
        {"alpha", "Shimmer against sharpness",
         "A small alpha keeps more of the history. What does that gain, and what does it cost?",
         alpha},
        {"motion", "A moving camera",
         "Which ghosts does reprojection remove, and which are left for clamping?", motion},
        {"halton", "A common bug",
         "TAA is often blamed for a blur that comes from its jitter. How can you tell?", halton},
        {"cost", "What TAA costs",
         "Its stages do little arithmetic. How close do they come to the speed of a plain copy?",
         cost}};
}

}  // namespace rb::aa
