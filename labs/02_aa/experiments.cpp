#include "labs/02_aa/experiments.h"

#include <fmt/format.h>

#include "common/system/text.h"
#include "labs/02_aa/cost.h"
#include "labs/02_aa/study.h"

namespace rb::aa {
namespace {

// One edge needs few pixels, and leaves time for many frames.
constexpr ImageSize edge_size{96, 32};
constexpr int settled = 150;  // frames, after which the first weighs under 5% at any alpha here
constexpr int frames_averaged = 6;

const Axis error_axis{"RMSE against the truth"};
const Axis width_axis{"width of an edge, in pixels"};

void crops(Bench& bench) {
    const std::vector<Variant> variants{{"no anti-aliasing", {{"aa", "none"}}},
                                        {"2x2 SSAA", {{"aa", "ssaa"}, {"grid", "2"}}},
                                        {"TAA, 32 frames", {{"frames", "32"}}}};
    const std::vector places{wheel, wires, tower};
    Study study(bench, bench.options().scene);
    Gallery& gallery = bench.add_gallery({"Magnified", study.subject()});
    bench.expect("crops", 4);
    for (const auto& [name, settings] : variants) {
        gallery.columns.push_back({name, crops_of(study.picture(settings), places)});
    }
    gallery.columns.push_back({"the truth", crops_of(study.truth(), places)});
}

void rays(Bench& bench) {
    const std::vector sides{1, 2, 3, 4, 6};
    const std::vector frame_counts{1, 2, 4, 8, 16, 32, 64};
    const std::vector<std::string> scenes{bench.options().scene, "edge"};
    bench.expect("rays",
                 static_cast<int>(scenes.size() * (1 + sides.size() + frame_counts.size())));
    for (const std::string& scene : scenes) {
        Study study(bench, scene);
        Chart& chart = bench.add_chart({fmt::format("Error in {}", scene),
                                        study.subject(),
                                        {"rays for each pixel", true},
                                        {error_axis.label, true},
                                        "SSAA traces its rays for each picture. TAA traces one for "
                                        "each frame, and the camera is still."});
        for (const int side : sides) {
            const Image picture = study.picture({{"aa", "ssaa"}, {"grid", std::to_string(side)}});
            chart.add("SSAA", study.device(), side * side, study.error_of(picture));
        }
        for (const int frames : frame_counts) {
            chart.add("TAA", study.device(), frames,
                      study.error_of(study.picture({{"frames", std::to_string(frames)}})));
        }
    }
}

// One frame's figures depend on its offset, so these are means over several.
void add_still_figures(Study& study, double alpha, Chart& shimmer, Chart& width) {
    double change = 0;
    double widths = 0;
    Image before;
    for (int later = 0; later <= frames_averaged; ++later) {
        Image now = study.picture(
            {{"alpha", fmt::format("{:g}", alpha)}, {"frames", std::to_string(settled + later)}});
        if (later > 0) {
            change += compare_images(before, now).rmse / frames_averaged;
            widths += edge_width(now) / frames_averaged;
        }
        before = std::move(now);
    }
    shimmer.add("still", study.device(), alpha, change);
    width.add("still", study.device(), alpha, widths);
}

void alpha(Bench& bench) {
    const std::vector alphas{0.02, 0.05, 0.1, 0.2, 0.5, 1.0};
    const std::vector<Variant> moving{{"panning", {}},
                                      {"panning, not clamped", {{"clamp", "off"}}}};
    const Axis alpha_axis{"alpha", true};
    Study study(bench, "edge", edge_size);
    const std::string subject = fmt::format("{}, after {} frames", study.subject(), settled);
    Chart& shimmer =
        bench.add_chart({"Shimmer",
                         subject,
                         alpha_axis,
                         {"RMS change in a frame", true},
                         "Nothing moves, so any change from one frame to the next is flicker."});
    Chart& width =
        bench.add_chart({"Sharpness", subject, alpha_axis, width_axis,
                         "An exact picture has 1. Less is jagged, and more is blurred."});
    bench.expect("alpha", static_cast<int>(alphas.size() * (frames_averaged + 1 + moving.size())));
    for (const double value : alphas) {
        add_still_figures(study, value, shimmer, width);
        for (auto [name, settings] : moving) {
            settings.insert({{"alpha", fmt::format("{:g}", value)},
                             {"frames", std::to_string(settled)},
                             {"path", "pan"}});
            width.add(name, study.device(), value, edge_width(study.picture(settings)));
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
    Study study(bench, bench.options().scene);
    Gallery& gallery = bench.add_gallery({"Ghosts", study.subject() + ", --path pan",
                                          "The last of 32 frames, with the camera going right."});
    Chart& chart = bench.add_chart({"Error", study.subject(), paths, error_axis});
    bench.expect("motion", static_cast<int>(1 + paths.categories.size() * variants.size()));
    for (int index = 0; const std::string& path : paths.categories) {
        for (auto [name, settings] : variants) {
            settings["path"] = path;
            const Image picture = study.picture(settings);
            chart.add(name, study.device(), index, study.error_of(picture));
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
    Study study(bench, bench.options().scene);
    Study edge(bench, "edge", edge_size);
    Gallery& gallery =
        bench.add_gallery({"Where the frames look, and what they see", study.subject(),
                           "The light square is the pixel that the dots are meant for."});
    Chart& width = bench.add_chart(
        {"Sharpness", edge.subject() + ", still", jitters, width_axis,
         "An exact picture has 1. No camera moves here, so reprojection is not to blame."});
    bench.expect("halton", static_cast<int>(3 * captions.size()));
    for (int index = 0; const std::string& jitter : jitters.categories) {
        const SettingValues settings{{"jitter", jitter}};
        std::vector<Image> pictures = crops_of(study.picture(settings), {wheel, wires});
        pictures.insert(pictures.begin(), study.picture(settings, "jitter"));
        gallery.columns.push_back({captions[index], pictures});
        width.add("TAA", edge.device(), index++, edge_width(edge.picture(settings)));
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"crops", "Three ways, side by side", "What do four rays cure, and what takes more?",
         crops},
        {"rays", "Error against rays",
         "What does each further ray buy, and why does TAA stop gaining?", rays},
        {"alpha", "Shimmer against sharpness",
         "A small alpha keeps more of the past. What does that gain, and what does it cost?",
         alpha},
        {"motion", "A moving camera",
         "Which ghosts does reprojection remove, and which are left for clamping?", motion},
        {"halton", "A popular bug",
         "TAA is often blamed for a blur that comes from its jitter. How can you tell?", halton},
        {"cost", "What TAA costs",
         "Its stages do little arithmetic. How near do they come to the speed of a plain copy?",
         cost}};
}

}  // namespace rb::aa
