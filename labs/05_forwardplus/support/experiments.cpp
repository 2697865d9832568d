// The lab's experiments. Each varies a few settings of one job, and charts both the time and the work.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "common/app/study.h"
#include "common/image/false_color.h"
#include "common/image/tone.h"
#include "labs/05_forwardplus/support/support.h"

namespace rb::forwardplus {
namespace {

struct Variant {
    std::string name;
    SettingValues settings;

    SettingValues with(SettingValues more) const {
        more.insert(settings.begin(), settings.end());
        return more;
    }
};

const Variant forward{"forward", {{"shading", "forward"}}};
const Variant forward_plus{"Forward+", {{"shading", "forward-plus"}}};
const Variant deferred{"deferred", {{"shading", "deferred"}}};
const Variant packed{"packed", {{"shading", "deferred"}, {"packed-normals", "on"}}};

Study begin_study(Bench& bench, const std::string& label, std::size_t measurements) {
    bench.expect(label, static_cast<int>(measurements));
    const ImageSize size = device_is_emulated ? ImageSize{320, 180} : ImageSize{1920, 1080};
    return {bench, bench.options().scene, bench.job("color", size)};
}

Chart& add_time_chart(Bench& bench, const std::string& subject, const Axis& x,
                      bool is_logarithmic) {
    return bench.add_chart(
        {"Time for the frame", subject, x, {"ms", is_logarithmic}, bench.note_on_times()});
}

Chart& add_work_chart(Bench& bench, const std::string& subject, const Axis& x,
                      bool is_logarithmic) {
    return bench.add_chart(
        {"Lights tried", subject, x, {"for each pixel that is hit", is_logarithmic}});
}

// A logarithmic axis has no place for 0.
void add_work(Chart& chart, const std::string& series, double at, const Measurement& result) {
    const double work =
        result.counter("lights_tried") / std::max(result.counter("pixels_hit"), 1.0);
    if (work > 0 || !chart.y.is_logarithmic) chart.add(series, result.device, at, work);
}

void variants_experiment(Bench& bench) {
    const std::vector variants{forward, forward_plus, deferred, packed};
    Study study = begin_study(bench, "variants", 2 * variants.size());
    const Axis names{"variant", false, names_of(variants, &Variant::name)};
    const std::string subject = study.subject() + ", 100 lights";
    Chart& time = add_time_chart(bench, subject + " and none", names, false);
    Chart& ratios = bench.add_chart({"Beside a published WebGL result",
                                     subject,
                                     names,
                                     {"% of forward's time"},
                                     bench.note_on_times()});
    ratios.note += fmt::format(
        "{}The WebGL bars are rough ratios, for another scene and hardware rasterization. Packed "
        "normals gained very little there.",
        ratios.note.empty() ? "" : " ");
    Chart& work = add_work_chart(bench, subject, names, false);

    double forward_ms = 0;
    for (int index = 0; const Variant& variant : variants) {
        const Measurement lit = study.measure(variant.with({{"lights", "100"}}));
        if (index == 0) forward_ms = lit.frame_ms;
        time.add("100 lights", lit.device, index, lit.frame_ms);
        time.add("no lights", lit.device, index,
                 study.measure(variant.with({{"lights", "0"}})).frame_ms);
        ratios.add("here", lit.device, index, 100 * lit.frame_ms / forward_ms);
        add_work(work, "100 lights", index++, lit);
    }
    for (int index = 0; const double published : {100.0, 50.0, 12.5}) {
        ratios.add("WebGL", "Intel HD 4400", index++, published);
    }
}

void lights_experiment(Bench& bench) {
    const std::vector counts{1, 10, 100, 1'000, 10'000, 100'000};
    const std::vector variants{forward, forward_plus, deferred};
    Study study = begin_study(bench, "lights", counts.size() * variants.size());
    const Axis lights{"lights", true};
    const std::string subject = study.subject() + ", the more lights, the shorter their range";
    Chart& time = add_time_chart(bench, subject, lights, true);
    Chart& work = add_work_chart(bench, subject, lights, true);
    for (const int count : counts) {
        for (const Variant& variant : variants) {
            const Measurement result =
                study.measure(variant.with({{"lights", std::to_string(count)}}));
            time.add(variant.name, result.device, count, result.frame_ms);
            add_work(work, variant.name, count, result);
            if (variant.name != deferred.name) continue;
            time.add("making the lists", result.device, count,
                     time_of(result.frame, "light_lists").value_or(0));
        }
    }
}

void bunching_experiment(Bench& bench) {
    const std::vector<std::string> spreads{"1", "0.5", "0.2", "0.05", "0"};
    Study study = begin_study(bench, "bunching", 2 * spreads.size());
    const Axis axis{"--light-spread", false, spreads};
    const std::string subject = study.subject() + ", 5,000 lights";
    Chart& time = add_time_chart(bench, subject, axis, false);
    Chart& work = add_work_chart(bench, subject, axis, false);
    Chart& longest = bench.add_chart(
        {"The longest list",
         subject,
         axis,
         {"lights"},
         "At 0 all lights are in one point. A list with a fixed length would drop most of them."});
    for (int index = 0; const std::string& spread : spreads) {
        for (const Variant& variant : {forward_plus, deferred}) {
            const Measurement result =
                study.measure(variant.with({{"lights", "5000"}, {"light-spread", spread}}));
            time.add(variant.name, result.device, index, result.frame_ms);
            add_work(work, variant.name, index, result);
            if (variant.name == deferred.name) {
                longest.add("longest list", result.device, index, result.counter("longest_list"));
            }
        }
        ++index;
    }
}

void grids_experiment(Bench& bench) {
    const std::vector<std::string> grids{"1x1x1",    "5x5x5",    "15x15x1",
                                         "15x15x15", "30x30x30", "60x34x60"};
    Study study = begin_study(bench, "grids", grids.size());
    const int lights = device_is_emulated ? 500 : 10'000;
    const std::string subject = study.subject() + ", deferred, " + count_of(lights, "light");
    const Axis axis{"--clusters", false, grids};
    Chart& time = bench.add_chart(
        {"Time for two stages", subject, axis, {"ms", true}, bench.note_on_times()});
    Chart& work = add_work_chart(bench, subject, axis, true);
    Chart& memory = bench.add_chart({"The lists' entries", subject, axis, {"kB"}});
    for (int index = 0; const std::string& grid : grids) {
        const Measurement result =
            study.measure(deferred.with({{"lights", std::to_string(lights)}, {"clusters", grid}}));
        for (const char* stage : {"light_lists", "shade"}) {
            time.add(stage, result.device, index, time_of(result.frame, stage).value_or(0));
        }
        add_work(work, deferred.name, index, result);
        memory.add("entries", result.device, index++,
                   sizeof(int) * result.counter("list_entries") / 1000);
    }
}

// The angles between the normals of two pictures, wherever the first has one.
std::vector<double> degrees_between(const Image& exact, const Image& rounded) {
    std::vector<double> degrees;
    for (int i = 0; const glm::dvec3 normal : exact.pixels) {
        const glm::dvec3 other = rounded.pixels[i++];
        if (normal != glm::dvec3(0)) {
            degrees.push_back(
                glm::degrees(std::atan2(length(cross(normal, other)), dot(normal, other))));
        }
    }
    return degrees;
}

void normals_experiment(Bench& bench) {
    const std::vector bit_counts{4, 8, 12, 16};
    Study study = begin_study(bench, "normals", 2 * (bit_counts.size() + 1));
    const Measurement exact = study.render(deferred.settings, "normal");
    const auto middle_of = [&](const SettingValues& settings) {
        return cropped(study.render(settings).output.image, {0.5F, 0.45F}, {320, 180});
    };
    const Image unpacked = middle_of(deferred.settings);
    const auto pictures_of = [&](const Image& lit) {
        return std::vector{tone_mapped(lit, 0, Tone::soft),
                           as_errors(compare_images(unpacked, lit).errors)};
    };
    Gallery& gallery = bench.add_gallery({"Normals of fewer bits",
                                          study.subject() + ", the middle",
                                          error_colors_note,
                                          {{"three floats", pictures_of(unpacked)}}});
    Chart& errors = bench.add_chart(
        {"The normals' error",
         study.subject() + ", packed",
         {"G-buffer bytes for each pixel"},
         {"degrees", true},
         fmt::format("These sizes assume that no bit is wasted; the lab always stores 4 bytes for "
                     "a code. An unpacked pixel takes {:g} bytes.",
                     exact.counter("gbuffer_pixel_bytes"))});
    for (const int bits : bit_counts) {
        const SettingValues settings = packed.with({{"normal-bits", std::to_string(bits)}});
        const Measurement result = study.render(settings, "normal");
        gallery.columns.push_back(
            {fmt::format("2 x {} bits", bits), pictures_of(middle_of(settings))});
        const std::vector<double> degrees =
            degrees_between(exact.output.image, result.output.image);
        const double sum = std::reduce(degrees.begin(), degrees.end());
        if (sum == 0) continue;
        const double bytes = result.counter("gbuffer_pixel_bytes") - sizeof(unsigned) + bits / 4.0;
        const auto bar = static_cast<double>(errors.x.categories.size());
        errors.x.categories.push_back(fmt::format("{:g} (2 x {} bits)", bytes, bits));
        errors.add("worst", result.device, bar, std::ranges::max(degrees));
        errors.add("mean", result.device, bar, sum / degrees.size());
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"variants", "Four ways to shade 100 lights", "Each saves work. Does each save time?",
         variants_experiment},
        {"lights", "From 1 light to 100,000",
         "From how many lights on do the lists save time, and what grows after that?",
         lights_experiment},
        {"bunching", "Lights spread out, and bunched",
         "The same lights move closer and closer together. What happens to the lists?",
         bunching_experiment},
        {"grids", "Coarse grids, and fine ones",
         "Smaller clusters have shorter lists. Why not make them tiny?", grids_experiment},
        {"normals", "Bytes against error", "How few bits does a normal need?", normals_experiment}};
}

}  // namespace rb::forwardplus
