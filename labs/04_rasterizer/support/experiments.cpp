// Measurements that answer the handout's questions with charts.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/app/study.h"
#include "common/image/false_color.h"
#include "common/system/text.h"
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {
namespace {

// One way to draw.
struct Drawer {
    std::string name;
    Backend backend;
    SettingValues settings;

    Measurement measure(Study study, const SettingValues& changes = {}) const {
        study.use_backend(backend);
        for (const auto& [setting, value] : settings) {
            study.set(setting, value);
        }
        return study.measure(changes);
    }
};

// The tasks, or their reference, with this value of --raster.
Drawer with_raster(const Bench& bench, const std::string& raster) {
    const Backend backend = bench.backend() == Backend::cpu ? Backend::cpu : Backend::gpu;
    return {raster, backend, {{"raster", raster}}};
}

std::vector<Drawer> rasterizers(const Bench& bench) {
    return {
        with_raster(bench, "triangle"), with_raster(bench, "tiled"), {"tuned", Backend::tuned, {}}};
}

Study study_of(Bench& bench, const std::string& view, const std::string& default_scene = "shapes") {
    return {bench, bench.options().has_scene ? bench.options().scene : default_scene,
            bench.job(view, device_is_emulated ? ImageSize{480, 270} : ImageSize{1920, 1080})};
}

// The axis of times is logarithmic if `x` is.
Chart& add_time_chart(Bench& bench, const std::string& title, const std::string& subject,
                      const Axis& x) {
    return bench.add_chart({title, subject, x, {"ms", x.is_logarithmic}, bench.note_on_times()});
}

void stages_experiment(Bench& bench) {
    const Study study = study_of(bench, "color");
    // Each bar's label, its stage among the tasks, and the same in the tuned back end.
    const std::vector<std::array<std::string, 3>> bars{{"vertices", "shade_vertices", "project"},
                                                       {"assemble", "assemble", ""},
                                                       {"bin", "bin", ""},
                                                       {"rasterize", "rasterize", "rasterize"},
                                                       {"interpolate", "interpolate", ""},
                                                       {"look up", "look_up", ""},
                                                       {"fragments", "shade_fragments", "shade"}};
    const Axis stages{"stage", false, names_of(bars, [](const auto& bar) { return bar[0]; })};
    Chart& time = add_time_chart(bench, "Time for each stage", study.subject() + ", color", stages);
    time.note += fmt::format(
        "{}tuned has three stages: it assembles as it rasterizes, and interpolates as it shades.",
        time.note.empty() ? "" : " ");

    bench.expect("stages", 3);
    for (const Drawer& drawer : rasterizers(bench)) {
        const Measurement result = drawer.measure(study);
        for (int index = 0; const auto& [label, stage, tuned_stage] : bars) {
            if (auto ms =
                    time_of(result.frame, drawer.backend == Backend::tuned ? tuned_stage : stage)) {
                time.add(drawer.name, result.device, index, *ms);
            }
            ++index;
        }
    }
}

void scale_experiment(Bench& bench) {
    const Study study = study_of(bench, "depth");
    const std::string subject = study.subject() + ", depth";
    const Axis scales{"--scale", true};
    Chart& time = add_time_chart(bench, "Time for the frame", subject, scales);
    Chart& work = bench.add_chart({"The longest job",
                                   subject,
                                   scales,
                                   {"pixels or triangles", true},
                                   "A launch lasts as long as its busiest thread or block."});
    const std::vector values{0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0};
    bench.expect("scale", 3 * static_cast<int>(values.size()));
    for (const double scale : values) {
        for (const Drawer& drawer : rasterizers(bench)) {
            const Measurement result =
                drawer.measure(study, {{"scale", fmt::format("{:g}", scale)}});
            time.add(drawer.name, result.device, scale, result.frame_ms);
            if (drawer.name != "tiled" || result.counter("largest_box") == 0) continue;
            work.add("pixels of one thread", result.device, scale, result.counter("largest_box"));
            work.add("triangles of one tile", result.device, scale, result.counter("longest_list"));
        }
    }
}

void culling_experiment(Bench& bench) {
    const Study study = study_of(bench, "depth");
    const std::string subject = study.subject() + ", depth";
    Chart& time = add_time_chart(bench, "Time for the frame", subject,
                                 {"rasterizer", false, {"triangle", "tiled", "tuned"}});
    const Axis counters{"counter", false, {"triangles_drawn", "pixels_tested", "tile_entries"}};
    Chart& work = bench.add_chart({"Work", subject, counters, {"% of that without culling"}});

    bench.expect("culling", 6);
    for (int index = 0; const Drawer& drawer : rasterizers(bench)) {
        const Measurement all = drawer.measure(study, {{"cull", "off"}});
        const Measurement fronts = drawer.measure(study, {{"cull", "on"}});
        time.add("culling off", all.device, index, all.frame_ms);
        time.add("culling on", all.device, index++, fronts.frame_ms);
        if (drawer.name != "tiled") continue;

        for (int counter = 0; const std::string& name : counters.categories) {
            work.add("culling on", all.device, counter++,
                     100 * fronts.counter(name) / std::max(all.counter(name), 1.0));
        }
        work.note = fmt::format(
            "Culling changes {} of {}.",
            count_of(compare_images(all.output.image, fronts.output.image).outliers, "pixel"),
            with_commas(std::llround(all.counter("pixels_hit"))));
    }
}

void affine_experiment(Bench& bench) {
    const Study study = study_of(bench, "color", "cards");
    const std::string subject = study.subject() + ", color";
    const Drawer tiled = with_raster(bench, "tiled");
    bench.expect("affine", 2);
    const Measurement correct = tiled.measure(study, {{"affine", "off"}});
    const Measurement affine = tiled.measure(study, {{"affine", "on"}});
    const Image errors = compare_images(correct.output.image, affine.output.image).errors;
    bench.add_gallery({"Interpolation",
                       subject,
                       error_colors_note,
                       {{"perspective-correct", {correct.output.image}},
                        {"affine", {affine.output.image}},
                        {"difference", {as_errors(errors)}}}});

    Chart& wrong_pixels = bench.add_chart({"Error",
                                           subject,
                                           {"off by more than", false, {"0.1%", "1%", "10%"}},
                                           {"% of the pixels that are hit"}});
    for (int index = 0; const float limit : {0.001F, 0.01F, 0.1F}) {
        const auto count =
            std::ranges::count_if(errors.pixels, [&](vec3 error) { return error.x > limit; });
        wrong_pixels.add("affine", correct.device, index++,
                         100.0 * count / std::max(correct.counter("pixels_hit"), 1.0));
    }
}

void rays_experiment(Bench& bench) {
    Study study = study_of(bench, "depth");
    const std::vector<Drawer> drawers{with_raster(bench, "tiled"),
                                      {"tuned", Backend::tuned, {}},
                                      {"rays", Backend::tuned, {{"method", "rays"}}}};
    Chart& here = add_time_chart(bench, "Time for the frame", study.subject() + ", depth",
                                 {"method", false, {"tiled", "tuned", "rays"}});
    Chart& growth = add_time_chart(bench, "As triangles are added",
                                   study.subject("", "knot") + ", depth", {"triangles", true});
    std::vector counts{1'000, 30'000, 100'000, 300'000, 1'000'000};
    if (!device_is_emulated) counts.insert(counts.end(), {3'000'000, 10'000'000});

    bench.expect("rays", 3 * static_cast<int>(counts.size() + 1));
    for (int index = 0; const Drawer& drawer : drawers) {
        const Measurement result = drawer.measure(study);
        here.add("frame", result.device, index++, result.frame_ms);
    }
    for (const int count : counts) {
        study.use_scene(fmt::format("knot:{}", count));
        double triangles = 0;  // including those of the spheres
        for (const Drawer& drawer : drawers) {
            const Measurement result = drawer.measure(study);
            if (drawer.name == "tiled") triangles = result.counter("triangles_drawn");
            growth.add(drawer.name, result.device, triangles, result.frame_ms);
            if (drawer.name != "rays") continue;
            growth.add("the BVH, built and copied once", host_name(), triangles,
                       result.before.back().ms);
        }
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"stages", "Time for each stage",
         "Which stages follow the number of triangles, and which the number of pixels?",
         stages_experiment},
        {"scale", "Small triangles, and large ones",
         "The same triangles are drawn larger and larger. Where does each rasterizer slow down?",
         scale_experiment},
        {"culling", "Back-face culling", "It halves the triangles. Does it halve the time?",
         culling_experiment},
        {"affine", "Affine against perspective-correct",
         "Where does interpolating on the screen go wrong, and where would nobody notice?",
         affine_experiment},
        {"rays", "Rasterizing against ray casting",
         "One's cost grows with the number of triangles, and the other's with its logarithm. Do "
         "they cross?",
         rays_experiment}};
}

}  // namespace rb::rasterizer
