#include "labs/04_rasterizer/experiments.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/app/bench.h"
#include "common/device/identity.h"
#include "common/image/false_color.h"
#include "common/system/text.h"

namespace rb::rasterizer {
namespace {

// One way to draw.
struct Drawer {
    std::string name;
    Backend backend;
    SettingValues settings;
};

// What the experiments have in common: a scene, a job to vary, and who draws it.
class Study {
public:
    Study(Bench& bench, const std::string& view, const std::string& default_scene = "shapes")
        : bench_(bench),
          scene_(bench.options().has_scene ? bench.options().scene : default_scene),
          job_(bench.job(view, device_is_emulated ? ImageSize{480, 270} : ImageSize{1920, 1080})),
          backend_(bench.options().backend == Backend::cpu ? Backend::cpu : Backend::gpu) {}

    Drawer by_triangle() const { return {"triangle", backend_, {{"raster", "triangle"}}}; }
    Drawer tiled() const { return {"tiled", backend_, {{"raster", "tiled"}}}; }
    static Drawer tuned() { return {"tuned", Backend::tuned, {}}; }
    std::vector<Drawer> rasterizers() const { return {by_triangle(), tiled(), tuned()}; }

    Measurement measure(const Drawer& drawer, const SettingValues& changes = {},
                        const std::string& other_scene = "") {
        const Job job = changed(changed(job_, drawer.settings), changes);
        return bench_.measure(other_scene.empty() ? scene_ : other_scene, job, drawer.backend);
    }

    std::string subject(const std::string& other_scene = "") const {
        return fmt::format("{}, {}x{}, {}", other_scene.empty() ? scene_ : other_scene,
                           job_.size.width, job_.size.height, job_.view);
    }

    Chart& add_time_chart(const std::string& title, const Axis& x, bool is_logarithmic,
                          const std::string& other_scene = "") {
        return bench_.add_chart(
            {title, subject(other_scene), x, {"ms", is_logarithmic}, emulated_times_note});
    }

private:
    Bench& bench_;
    std::string scene_;
    Job job_;
    Backend backend_;
};

void stages_experiment(Bench& bench) {
    Study study(bench, "color");
    // Each bar's label, its stage among the tasks, and the same in the tuned back end.
    const std::vector<std::array<std::string, 3>> bars{{"vertices", "shade_vertices", "project"},
                                                       {"assemble", "assemble", ""},
                                                       {"bin", "bin", ""},
                                                       {"rasterize", "rasterize", "rasterize"},
                                                       {"interpolate", "interpolate", ""},
                                                       {"look up", "look_up", ""},
                                                       {"fragments", "shade_fragments", "shade"}};
    const Axis stages{"stage", false, names_of(bars, [](const auto& bar) { return bar[0]; })};
    Chart& time = study.add_time_chart("Time for each stage", stages, false);
    time.note += fmt::format(
        "{}tuned has three stages: it assembles as it rasterizes, and interpolates as it shades.",
        time.note.empty() ? "" : " ");

    bench.expect("stages", 3);
    for (const Drawer& drawer : study.rasterizers()) {
        const Measurement result = study.measure(drawer);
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
    Study study(bench, "depth");
    const Axis scales{"--scale", true};
    Chart& time = study.add_time_chart("Time for the frame", scales, true);
    Chart& work = bench.add_chart({"The longest job",
                                   study.subject(),
                                   scales,
                                   {"pixels or triangles", true},
                                   "A launch lasts as long as its busiest thread or block."});
    const std::vector values{0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0};
    bench.expect("scale", 3 * static_cast<int>(values.size()));
    for (const double scale : values) {
        for (const Drawer& drawer : study.rasterizers()) {
            const Measurement result =
                study.measure(drawer, {{"scale", fmt::format("{:g}", scale)}});
            time.add(drawer.name, result.device, scale, result.frame_ms);
            if (drawer.name != "tiled" || result.counter("largest_box") == 0) continue;
            work.add("pixels of one thread", result.device, scale, result.counter("largest_box"));
            work.add("triangles of one tile", result.device, scale, result.counter("longest_list"));
        }
    }
}

void culling_experiment(Bench& bench) {
    Study study(bench, "depth");
    Chart& time = study.add_time_chart(
        "Time for the frame", {"rasterizer", false, {"triangle", "tiled", "tuned"}}, false);
    const Axis counters{"counter", false, {"triangles_drawn", "pixels_tested", "tile_entries"}};
    Chart& work =
        bench.add_chart({"Work", study.subject(), counters, {"% of that without culling"}});

    bench.expect("culling", 6);
    for (int index = 0; const Drawer& drawer : study.rasterizers()) {
        const Measurement all = study.measure(drawer, {{"cull", "off"}});
        const Measurement fronts = study.measure(drawer, {{"cull", "on"}});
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
    Study study(bench, "color", "cards");
    bench.expect("affine", 2);
    const Measurement right = study.measure(study.tiled(), {{"affine", "off"}});
    const Measurement affine = study.measure(study.tiled(), {{"affine", "on"}});
    const Image errors = compare_images(right.output.image, affine.output.image).errors;
    bench.add_gallery({"Interpolation",
                       study.subject(),
                       error_colors_note,
                       {{"perspective-correct", {right.output.image}},
                        {"affine", {affine.output.image}},
                        {"difference", {as_errors(errors)}}}});

    Chart& spoilt = bench.add_chart({"Error",
                                     study.subject(),
                                     {"off by more than", false, {"0.1%", "1%", "10%"}},
                                     {"% of the pixels that are hit"}});
    for (int index = 0; const float limit : {0.001F, 0.01F, 0.1F}) {
        const auto count =
            std::ranges::count_if(errors.pixels, [&](vec3 error) { return error.x > limit; });
        spoilt.add("affine", right.device, index++,
                   100.0 * count / std::max(right.counter("pixels_hit"), 1.0));
    }
}

void rays_experiment(Bench& bench) {
    Study study(bench, "depth");
    const std::vector<Drawer> drawers{
        study.tiled(), Study::tuned(), {"rays", Backend::tuned, {{"method", "rays"}}}};
    Chart& here = study.add_time_chart("Time for the frame",
                                       {"method", false, {"tiled", "tuned", "rays"}}, false);
    Chart& growth =
        study.add_time_chart("As triangles are added", {"triangles", true}, true, "knot");
    std::vector counts{1'000, 30'000, 100'000, 300'000, 1'000'000};
    if (!device_is_emulated) counts.insert(counts.end(), {3'000'000, 10'000'000});

    bench.expect("rays", 3 * static_cast<int>(counts.size() + 1));
    for (int index = 0; const Drawer& drawer : drawers) {
        const Measurement result = study.measure(drawer);
        here.add("frame", result.device, index++, result.frame_ms);
    }
    for (const int count : counts) {
        double triangles = 0;  // with the spheres' too
        for (const Drawer& drawer : drawers) {
            const Measurement result = study.measure(drawer, {}, fmt::format("knot:{}", count));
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
    return {{"stages", "Time for each stage",
             "Which stages follow the number of triangles, and which the number of pixels?",
             stages_experiment},
            {"scale", "Small triangles, and large ones",
             "The same triangles, ever larger on the screen. Where does each rasterizer stall?",
             scale_experiment},
            {"culling", "Back-face culling", "It halves the triangles. Does it halve the time?",
             culling_experiment},
            {"affine", "Affine against perspective-correct",
             "Where does blending on the screen go wrong, and where would nobody notice?",
             affine_experiment},
            {"rays", "Rasterizing against ray casting",
             "One pays for every triangle, and the other for their logarithm. Do they cross?",
             rays_experiment}};
}

}  // namespace rb::rasterizer
