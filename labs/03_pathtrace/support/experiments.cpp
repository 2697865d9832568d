// The measurements and galleries of `experiment 3`.
#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "common/app/study.h"
#include "common/system/errors.h"
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

constexpr ImageSize wide{1920, 1080};
constexpr int depth = 12;

// `lengths` is a picture of the path lengths of one sample.
double percent_alive(const Image& lengths, int bounce) {
    const auto alive =
        std::ranges::count_if(lengths.pixels, [&](vec3 length) { return length.x > bounce; });
    return 100.0 * alive / lengths.size.pixel_count();
}

double ms_of(const Measurement& measurement, const std::vector<std::string>& stages) {
    double sum = 0;
    for (const std::string& stage : stages) {
        sum += time_of(measurement.frame, stage).value_or(0);
    }
    return sum;
}

double per_ray(const Measurement& measurement, const std::string& counter) {
    return measurement.counter(counter) /
           (measurement.counter("rays_traced") + measurement.counter("shadow_rays"));
}

// For an experiment that switches stages on and off, and times them.
Study study_of_stages(Bench& bench, const std::string& scene, const Job& job,
                      const SettingValues& settings) {
    Study study(bench, scene, job, settings);
    if (study.backend() == Backend::tuned) {
        warn_once(
            "the tuned kernel has no stages to switch or to time, so this experiment runs the "
            "tasks");
        study.use_backend(Backend::gpu);
    }
    return study;
}

void compaction_experiment(Bench& bench) {
    Study study = study_of_stages(bench, "cornell", bench.job("color", {1440, 1440}, 9),
                                  {{"spp", "1"}, {"max-depth", std::to_string(depth)}});
    const std::string subject = study.subject("", "cornell and cornell_closed");
    const Axis bounces{"bounce"};
    const Axis cases{"box", false, {"open", "closed", "open, roulette", "closed, roulette"}};
    Chart& alive =
        bench.add_chart({"Live paths", subject, bounces, {"% of the paths that are alive"}});
    Chart& each = bench.add_chart(
        {"Time for each bounce",
         subject + ", no roulette",
         bounces,
         {"ms"},
         study.note_on_times("The last bounce has no shadow rays, and no compaction.")});
    Chart& all =
        bench.add_chart({"Time for a sample", subject, cases, {"ms"}, study.note_on_times("")});
    const std::vector<std::pair<std::string, SettingValues>> ways{
        {"no compaction", {{"compaction", "off"}}},
        {"task 6", {}},
        {"Thrust", {{"scan", "thrust"}}}};

    bench.expect("compaction", 16);
    for (int index = 0; index < std::ssize(cases.categories); ++index) {
        const std::string& name = cases.categories[index];
        study.use_scene(name.starts_with("open") ? "cornell" : "cornell_closed");
        const std::string roulette = name.ends_with("roulette") ? "on" : "off";
        for (auto [way, settings] : ways) {
            settings.insert({{"roulette", roulette}, {"times", "bounces"}});
            const Measurement result = study.measure(settings);
            all.add(way, result.device, index, result.frame_ms);
            for (int bounce = 0; bounce < depth && roulette == "off" && way != "Thrust"; ++bounce) {
                each.add(fmt::format("{}, {}", name, way), result.device, bounce,
                         ms_of(result, {fmt::format("bounce {}", bounce)}));
            }
        }
        const Measurement lengths = study.render({{"roulette", roulette}}, "length");
        for (int bounce = 0; bounce < depth; ++bounce) {
            alive.add(name, lengths.device, bounce, percent_alive(lengths.output.image, bounce));
        }
    }
}

void sort_experiment(Bench& bench) {
    Study study = study_of_stages(bench, "marbles", bench.job("color", wide, 6), {{"spp", "2"}});
    const std::string subject = study.subject("", "marbles_plain and marbles");
    const Axis cases{"materials", false, {"one", "one, sorted", "nine", "nine, sorted"}};
    Chart& runs = bench.add_chart({"Divergence",
                                   subject,
                                   cases,
                                   {"runs of one material in a warp"},
                                   "A miss counts as a material. The minimum is 1."});
    Chart& time =
        bench.add_chart({"Time",
                         subject,
                         cases,
                         {"ms"},
                         study.note_on_times("Shading is what the sort is meant to speed up.")});

    bench.expect("sort", 4);
    for (int index = 0; const std::string& name : cases.categories) {
        study.use_scene(name.starts_with("one") ? "marbles_plain" : "marbles");
        const Measurement result =
            study.measure({{"sort", name.ends_with("sorted") ? "on" : "off"}});
        runs.add("runs", result.device, index, result.counter("material_runs_per_warp"));
        time.add("shading", result.device, index,
                 ms_of(result, {"look_up", "paint_patterns", "bounce_diffuse", "bounce_specular",
                                "bounce_rough"}));
        time.add("sorting", result.device, index, ms_of(result, {"sort_by_material"}));
        time.add("all", result.device, index++, result.frame_ms);
    }
}

void cache_experiment(Bench& bench) {
    Study study = study_of_stages(bench, bench.options().scene, bench.job("color", {1280, 720}, 10),
                                  {{"lens-radius", "0"}, {"max-depth", "4"}});
    const Axis samples{"samples"};
    Chart& rays =
        bench.add_chart({"Work",
                         study.subject(),
                         samples,
                         {"path rays for each pixel"},
                         "With jitter the cache keeps 4 camera samples, and without it 1."});
    Chart& time = bench.add_chart({"Time", rays.subject, samples, {"ms"}, study.note_on_times("")});

    const std::vector counts{1, 2, 4, 8, 16, 32};
    bench.expect("cache", 4 * static_cast<int>(counts.size()));
    for (const std::string jitter : {"on", "off"}) {
        for (const std::string cache : {"off", "on"}) {
            const std::string name = fmt::format("jitter {}, cache {}", jitter, cache);
            for (const int count : counts) {
                const Measurement result = study.measure(
                    {{"jitter", jitter}, {"cache", cache}, {"spp", std::to_string(count)}});
                rays.add(name, result.device, count,
                         result.counter("rays_traced") / result.output.image.size.pixel_count());
                time.add(name, result.device, count, result.frame_ms);
            }
        }
    }
}

void accel_experiment(Bench& bench) {
    Study study = study_of_stages(bench, "knots", bench.job("color", wide, 12), {{"spp", "1"}});
    const Axis ways{"--accel", false, {"brute", "box", "bvh"}};
    Chart& work =
        bench.add_chart({"Work", study.subject(), ways, {"triangle tests for each ray", true}});
    Chart& time = bench.add_chart(
        {"Time", work.subject, ways, {"ms to find the hits", true}, study.note_on_times("")});

    bench.expect("accel", 3);
    for (int index = 0; const std::string& way : ways.categories) {
        const Measurement result = study.measure({{"accel", way}});
        work.add("tests", result.device, index, per_ray(result, "primitives_tested"));
        time.add("all bounces", result.device, index++, ms_of(result, {"hit_meshes", "hit_bvh"}));
    }
}

void sdf_experiment(Bench& bench) {
    Study study =
        study_of_stages(bench, "ring_mesh", bench.job("color", {1280, 720}, 5), {{"spp", "16"}});
    const Axis kinds{"the ring is a", false, {"mesh", "sdf"}};
    Gallery& pictures =
        bench.add_gallery({"The same ring", study.subject("", "ring_mesh and ring_sdf")});
    Chart& work = bench.add_chart({"Work",
                                   pictures.subject,
                                   kinds,
                                   {"for each ray"},
                                   "The floor and the lamp are in a BVH in both."});
    Chart& time =
        bench.add_chart({"Time", pictures.subject, kinds, {"ms"}, study.note_on_times("")});

    bench.expect("sdf", 2);
    for (int index = 0; const std::string& kind : kinds.categories) {
        study.use_scene("ring_" + kind);
        const Measurement result = study.measure({});
        pictures.columns.push_back({kind, {photograph(result)}});
        work.add("nodes and steps", result.device, index, per_ray(result, "nodes_visited"));
        work.add("primitive tests", result.device, index, per_ray(result, "primitives_tested"));
        time.add("rays", result.device, index,
                 ms_of(result, {"hit_bvh", "sphere_trace", "shadow_rays"}));
        time.add("all", result.device, index++, result.frame_ms);
    }
}

void lens_experiment(Bench& bench) {
    Study study(bench, "pearls", bench.job("color", {320, 180}, 1),
                {{"spp", "16"}, {"max-depth", "4"}});
    Gallery& pictures = bench.add_gallery(
        {"Radius and focus", study.subject(), "From the top, the focus is at 4, 6 and 11."});
    bench.expect("lens", 9);
    for (const std::string radius : {"0.03", "0.1", "0.25"}) {
        Gallery::Column column{"lens radius " + radius, {}};
        for (const std::string focus : {"4", "6", "11"}) {
            column.pictures.push_back(
                photograph(study.render({{"lens-radius", radius}, {"focus-distance", focus}})));
        }
        pictures.columns.push_back(column);
    }
}

// Two pictures from different seeds differ by sqrt(2) times the error of each, so this needs no
// reference picture.
void lights_experiment(Bench& bench) {
    Study study(bench, "cornell", bench.job("color", {256, 256}, 2), {{"jitter", "off"}});
    Gallery& pictures = bench.add_gallery({"16 samples", study.subject()});
    Chart& error = bench.add_chart({"Error",
                                    pictures.subject,
                                    {"samples", true},
                                    {"RMSE", true},
                                    "With no jitter, the lamp's own edge adds no error."});
    const std::vector counts{1, 4, 16, 64};
    bench.expect("lights", 4 * static_cast<int>(counts.size()));
    for (const std::string sampling : {"off", "on"}) {
        const std::string name = "light sampling " + sampling;
        for (const int count : counts) {
            const SettingValues settings{{"light-sampling", sampling},
                                         {"spp", std::to_string(count)}};
            const Measurement one = study.render(settings);
            const Measurement other = study.render(settings, "color", 1);
            error.add(
                name, one.device, count,
                compare_images(one.output.image, other.output.image).rmse / std::numbers::sqrt2);
            if (count == 16) pictures.columns.push_back({name, {photograph(one)}});
        }
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"lens", "Depth of field", "What do the lens's radius and its focus each change?",
         lens_experiment},
        {"accel", "Brute force, boxes and a BVH",
         "How much of the work does one box around each mesh save?", accel_experiment},
        {"sdf", "One shape, as a mesh and as a distance field",
         "Which is cheaper: 16,384 triangles, or one formula?", sdf_experiment},
        {"compaction", "Live paths, and compaction",
         "Compaction costs time at every bounce. In which box does it win that back?",
         compaction_experiment},
        {"sort", "Sorting by material",
         "A sorted warp shades one material. Does that save more time than the sort costs?",
         sort_experiment},
        {"cache", "Caching the first bounce",
         "The first bounce has the most rays. Does it take the most time?", cache_experiment},
        {"lights", "Light sampling", "How many samples is a shadow ray worth?", lights_experiment}};
}

}  // namespace rb::pathtrace
