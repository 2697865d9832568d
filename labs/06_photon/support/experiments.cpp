// The measurements of `./renderbook experiment 6`.
#include <fmt/format.h>

#include "common/app/study.h"
#include "common/image/false_color.h"
#include "common/system/text.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

constexpr ImageSize square{256, 256};
const Axis error_axis{"RMSE", true};

std::string photons_for(const Study& study, double per_pixel) {
    return std::to_string(std::llround(std::ceil(per_pixel * study.size().pixel_count())));
}

// Without a GPU the picture is half as wide and half as high, and has a quarter of the photons.
Study study_of(Bench& bench, const std::string& scene, ImageSize size_on_gpu,
               const SettingValues& settings, double photons_per_pixel = 4) {
    Study study(bench, scene, bench.job("color", size_on_gpu, /*scale_down=*/2), settings);
    study.set("photons", photons_for(study, photons_per_pixel));
    return study;
}

// The picture that errors are measured against. It has other random numbers than all the rest.
Image ground_truth(Study& study, const SettingValues& changes) {
    return photograph(study.render(changes, "color", /*seed_offset=*/1));
}

// The pictures are tone mapped first, so that the edge of a light counts no more than any other edge.
double error_of(const Measurement& run, const Image& truth) {
    return compare_images(truth, photograph(run)).rmse;
}

// In a box without mirrors or glass, path tracing has little noise, and no bias.
const SettingValues path_traced{{"method", "path"},
                                {"passes", device_is_emulated ? "256" : "4096"}};

constexpr const char* truth_note =
    "The ground truth is path traced. The box is 2 units wide. Jittered samples at edges add an "
    "error of their own.";

void photons_experiment(Bench& bench) {
    const std::vector amounts{1.0 / 256, 1.0 / 64, 1.0 / 16, 0.25, 1.0, 4.0};
    bench.expect("photons", 7);
    Study study =
        study_of(bench, "cornell_fan", square,
                 {{"method", "classic"}, {"passes", "32"}, {"radius", "0.04"}}, amounts.back());
    const Image truth = ground_truth(study, path_traced);
    Gallery& pictures = bench.add_gallery({"Photons in each pass", study.subject("photons")});
    Chart& error = bench.add_chart(
        {"Error", study.subject("photons"), {"photons in a pass", true}, error_axis, truth_note});
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        const std::string count = photons_for(study, amounts[i]);
        const Measurement run = study.render({{"photons", count}});
        error.add("classic", run.device, number_in(count), error_of(run, truth));
        if (i % 2 == 1) pictures.columns.push_back({count, {photograph(run)}});
    }
}

void radius_experiment(Bench& bench) {
    bench.expect("radius", 13);
    Study study =
        study_of(bench, "cornell_fan", square, {{"method", "classic"}, {"passes", "16"}}, 0.5);
    const Image truth = ground_truth(study, path_traced);
    Gallery& pictures = bench.add_gallery({"Weighted averages", study.subject()});
    Chart& error =
        bench.add_chart({"Error", study.subject(), {"radius", true}, error_axis, truth_note});
    for (const std::string average : {"plain", "weighted"}) {
        for (const double radius : {0.01, 0.02, 0.04, 0.08, 0.16, 0.32}) {
            const Measurement run =
                study.render({{"average", average}, {"radius", fmt::format("{:g}", radius)}});
            error.add(average, run.device, radius, error_of(run, truth));
            if (average == "weighted" && (radius == 0.01 || radius == 0.04 || radius == 0.32)) {
                pictures.columns.push_back({fmt::format("radius {:g}", radius), {photograph(run)}});
            }
        }
    }
}

void shrinking_experiment(Bench& bench) {
    bench.expect("shrinking", 9);
    Study study =
        study_of(bench, "cornell_fan", square, {{"radius", "0.16"}, {"alpha", "0.5"}}, 0.125);
    const Image truth = ground_truth(study, path_traced);
    Gallery& pictures = bench.add_gallery({"After 256 passes", study.subject()});
    Chart& error =
        bench.add_chart({"Error", study.subject(), {"passes", true}, error_axis, truth_note});
    for (const std::string method : {"classic", "progressive"}) {
        for (const int passes : {4, 16, 64, 256}) {
            const Measurement run =
                study.render({{"method", method}, {"passes", std::to_string(passes)}});
            error.add(method, run.device, passes, error_of(run, truth));
            if (passes == 256) pictures.columns.push_back({method, {photograph(run)}});
        }
    }
    pictures.columns.push_back({"the truth", {truth}});
}

void weights_experiment(Bench& bench) {
    bench.expect("weights", 14);
    for (const std::string scene : {"cornell_metal", "cornell_mirror"}) {
        Study study = study_of(bench, scene, square, {{"radius", "0.03"}});
        const Image truth = ground_truth(
            study, {{"method", "bidirectional"}, {"passes", device_is_emulated ? "64" : "1024"}});
        Gallery& pictures = bench.add_gallery({"16 passes in " + scene, study.subject()});
        Chart& error = bench.add_chart(
            {"Error in " + scene,
             study.subject(),
             {"passes", true},
             error_axis,
             "The ground truth is a long bidirectional run, with the same radius."});
        for (const std::string method : {"classic", "bidirectional"}) {
            for (const int passes : {1, 4, 16}) {
                const Measurement run =
                    study.render({{"method", method}, {"passes", std::to_string(passes)}});
                error.add(method, run.device, passes, error_of(run, truth));
                if (passes == 16) pictures.columns.push_back({method, {photograph(run)}});
            }
        }
    }
}

void lookup_experiment(Bench& bench) {
    Study study =
        study_of(bench, "cornell_mirror", {512, 512}, {{"method", "classic"}, {"passes", "1"}});
    const Axis radii{"radius", true};
    Gallery& pictures = bench.add_gallery({"At a radius of 0.08", study.subject()});
    Chart& work =
        bench.add_chart({"Photons looked at", study.subject(), radii, {"for each pixel", true}});
    Chart& time =
        bench.add_chart({"Time", study.subject(), radii, {"ms", true}, bench.note_on_times()});
    bench.expect("lookup", 10);
    for (const std::string lookup : {"grid", "kdtree"}) {
        for (const std::string radius : {"0.01", "0.02", "0.04", "0.08", "0.16"}) {
            const Measurement run = study.measure({{"lookup", lookup}, {"radius", radius}});
            const auto ms = [&](const char* stage) {
                return time_of(run.frame, stage).value_or(0);
            };
            const double building = ms("build_grid") + ms("build_tree");
            const double searching = ms("find_nearest") + ms("gather");
            work.add(lookup, run.device, number_in(radius),
                     run.counter("photons_tested_per_pixel"));
            time.add(lookup + ": build", run.device, number_in(radius), building);
            time.add(lookup + ": search", run.device, number_in(radius), searching);
            if (radius == "0.08") pictures.columns.push_back({lookup, {photograph(run)}});
        }
    }
}

// Each method gets as many passes as it can render in the time of 2, 8 or 32 progressive passes.
void compare_at_equal_time(Bench& bench, Study& study, const std::string& scene) {
    constexpr int trial_passes = 4;
    const auto ms_of_a_pass = [&](const std::string& method) {
        return study.measure({{"method", method}, {"passes", std::to_string(trial_passes)}})
                   .frame_ms /
               trial_passes;
    };
    const std::map<std::string, double> pass_ms{{"path", ms_of_a_pass("path")},
                                                {"progressive", ms_of_a_pass("progressive")}};
    const Image truth = ground_truth(study, {{"passes", device_is_emulated ? "128" : "4096"}});
    Gallery& pictures = bench.add_gallery({"Equal time in " + scene, study.subject()});
    Chart& error = bench.add_chart(
        {"Error in " + scene,
         study.subject(),
         {"ms", true},
         error_axis,
         fmt::format("The ground truth is a long progressive run. {}", bench.note_on_times())});
    for (const auto& [method, ms] : pass_ms) {
        for (const int budget : {2, 8, 32}) {
            const double allowed_ms = std::round(budget * pass_ms.at("progressive") * 10) / 10;
            const long passes = std::max(std::lround(allowed_ms / ms), 1L);
            const Measurement run =
                study.render({{"method", method}, {"passes", std::to_string(passes)}});
            error.add(method, run.device, allowed_ms, error_of(run, truth));
            if (budget == 32) {
                pictures.columns.push_back(
                    {fmt::format("{}, {} passes", method, passes), {photograph(run)}});
            }
        }
    }
}

void caustic_experiment(Bench& bench) {
    bench.expect("caustic", 18);
    Study pool = study_of(bench, "pool", {512, 288}, {});
    compare_at_equal_time(bench, pool, "pool");
    Study box = study_of(bench, "cornell_glass", square, {{"radius", "0.03"}});
    compare_at_equal_time(bench, box, "cornell_glass");
}

void cost_experiment(Bench& bench) {
    const std::vector<std::string> scenes{"cornell_mirror", "cornell_glass"};
    Gallery& pictures =
        bench.add_gallery({"The light, a photon's cost, and a pixel's", join(scenes, " and "),
                           "Each heat map has a scale of its own."});
    Chart& means = bench.add_chart({"The mean of each map",
                                    pictures.subject,
                                    {"scene", false, scenes},
                                    {!bench.is_on_gpu() ? "tests" : "clock cycles"}});
    bench.expect("cost", 6);
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        Study study = study_of(bench, scenes[i], {384, 384}, {{"passes", "8"}});
        Gallery::Column column{scenes[i], {photograph(study.render({}))}};
        for (const std::string view : {"photon-cost", "pixel-cost"}) {
            const Measurement run = study.render({}, view);
            column.pictures.push_back(as_counts(run.output.image));
            means.add(view, run.device, static_cast<double>(i), run.counter("mean_pixel"));
        }
        pictures.columns.push_back(column);
    }
}

void faults_experiment(Bench& bench) {
    Study study = study_of(
        bench, "cornell_mirror", {384, 384},
        {{"method", "classic"}, {"average", "plain"}, {"passes", "8"}, {"radius", "0.06"}});
    Gallery& pictures = bench.add_gallery({"The same box, with each fault", study.subject()});
    bench.expect("faults", 3);
    for (const std::string fault : {"none", "corner", "small-cells"}) {
        pictures.columns.push_back({fault, {photograph(study.render({{"fault", fault}}))}});
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"photons", "Error against the number of photons",
         "Four times the photons should halve the error. When does that stop?", photons_experiment},
        {"radius", "Noise against blur", "Which radius is best, and how sharp is that optimum?",
         radius_experiment},
        {"shrinking", "A fixed radius, and a shrinking one",
         "Which error do more passes not remove?", shrinking_experiment},
        {"weights", "Plain and bidirectional weights",
         "Where does it pay to gather further along the camera's path?", weights_experiment},
        {"lookup", "Grid and kd-tree", "Above which radius is the tree worth building?",
         lookup_experiment},
        {"caustic", "Equal time against path tracing",
         "Which light does path tracing find slowly, and which does it never find?",
         caustic_experiment},
        {"cost", "Where the time goes", "Which photons are expensive, and which pixels?",
         cost_experiment},
        {"faults", "Two faults, on purpose",
         "What do photons from one corner of the lamp look like? And cells that are too small?",
         faults_experiment}};
}

}  // namespace rb::photon
