#include "labs/05_forwardplus/experiments.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "common/app/bench.h"
#include "common/device/identity.h"
#include "common/image/false_color.h"
#include "common/image/tone.h"
#include "common/system/text.h"

namespace rb::forwardplus {
namespace {

struct Variant {
    std::string name;
    SettingValues settings;
};

const Variant forward{"forward", {{"shading", "forward"}}};
const Variant forward_plus{"Forward+", {{"shading", "forward-plus"}}};
const Variant deferred{"deferred", {{"shading", "deferred"}}};
const Variant packed{"packed", {{"shading", "deferred"}, {"packed-normals", "on"}}};

// Each experiment varies a few settings of one job, and charts both the time and the work.
class Study {
public:
    Study(Bench& bench, const std::string& label, std::size_t measurements)
        : bench_(bench),
          job_(bench.job("color",
                         device_is_emulated ? ImageSize{320, 180} : ImageSize{1920, 1080})) {
        bench.expect(label, static_cast<int>(measurements));
    }

    Measurement measure(const Variant& variant, const SettingValues& changes,
                        const std::string& view = "color") {
        Job job = changed(changed(job_, variant.settings), changes);
        job.view = view;
        return bench_.measure(bench_.options().scene, job, bench_.backend());
    }

    std::string subject(const std::string& more) const {
        return fmt::format("{}, {}x{}, {}", bench_.options().scene, job_.size.width,
                           job_.size.height, more);
    }

    Chart& add_time_chart(const std::string& title, const std::string& more, const Axis& x,
                          const Axis& y) {
        return bench_.add_chart({title, subject(more), x, y, emulated_times_note});
    }

    Chart& add_work_chart(const std::string& more, const Axis& x, bool is_logarithmic) {
        return bench_.add_chart(
            {"Lights tried", subject(more), x, {"for each pixel that is hit", is_logarithmic}});
    }

private:
    Bench& bench_;
    Job job_;
};

// A logarithmic axis has no place for 0.
void add_work(Chart& chart, const std::string& series, double at, const Measurement& result) {
    const double work =
        result.counter("lights_tried") / std::max(result.counter("pixels_hit"), 1.0);
    if (work > 0 || !chart.y.is_logarithmic) chart.add(series, result.device, at, work);
}

void variants_experiment(Bench& bench) {
    const std::vector variants{forward, forward_plus, deferred, packed};
    Study study(bench, "variants", 2 * variants.size());
    const Axis names{"variant", false, names_of(variants, &Variant::name)};
    Chart& time = study.add_time_chart("Time for the frame", "100 lights and none", names, {"ms"});
    Chart& shares = study.add_time_chart("Beside a published WebGL result", "100 lights", names,
                                         {"% of forward's time"});
    shares.note += fmt::format(
        "{}The WebGL bars are rough ratios, for another scene and hardware rasterization. Packed "
        "normals gained a sliver there.",
        shares.note.empty() ? "" : " ");
    Chart& work = study.add_work_chart("100 lights", names, false);

    double forward_ms = 0;
    for (int index = 0; const Variant& variant : variants) {
        const Measurement lit = study.measure(variant, {{"lights", "100"}});
        if (index == 0) forward_ms = lit.frame_ms;
        time.add("100 lights", lit.device, index, lit.frame_ms);
        time.add("no lights", lit.device, index,
                 study.measure(variant, {{"lights", "0"}}).frame_ms);
        shares.add("here", lit.device, index, 100 * lit.frame_ms / forward_ms);
        add_work(work, "100 lights", index++, lit);
    }
    for (int index = 0; const double published : {100.0, 50.0, 12.5}) {
        shares.add("WebGL", "Intel HD 4400", index++, published);
    }
}

void lights_experiment(Bench& bench) {
    const std::vector counts{1, 10, 100, 1'000, 10'000, 100'000};
    const std::vector variants{forward, forward_plus, deferred};
    Study study(bench, "lights", counts.size() * variants.size());
    const Axis lights{"lights", true};
    const std::string more = "the more lights, the shorter their range";
    Chart& time = study.add_time_chart("Time for the frame", more, lights, {"ms", true});
    Chart& work = study.add_work_chart(more, lights, true);
    for (const int count : counts) {
        for (const Variant& variant : variants) {
            const Measurement result = study.measure(variant, {{"lights", std::to_string(count)}});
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
    Study study(bench, "bunching", 2 * spreads.size());
    const Axis axis{"--light-spread", false, spreads};
    Chart& time = study.add_time_chart("Time for the frame", "5,000 lights", axis, {"ms"});
    Chart& work = study.add_work_chart("5,000 lights", axis, false);
    Chart& longest = bench.add_chart(
        {"The longest list",
         study.subject("5,000 lights"),
         axis,
         {"lights"},
         "At 0 all lights are in one point. A list with a fixed length would drop most of them."});
    for (int index = 0; const std::string& spread : spreads) {
        for (const Variant& variant : {forward_plus, deferred}) {
            const Measurement result =
                study.measure(variant, {{"lights", "5000"}, {"light-spread", spread}});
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
    Study study(bench, "grids", grids.size());
    const int lights = device_is_emulated ? 500 : 10'000;
    const std::string more = "deferred, " + count_of(lights, "light");
    const Axis axis{"--clusters", false, grids};
    Chart& time = study.add_time_chart("Time for two stages", more, axis, {"ms", true});
    Chart& work = study.add_work_chart(more, axis, true);
    Chart& memory = bench.add_chart({"The lists' entries", study.subject(more), axis, {"kB"}});
    for (int index = 0; const std::string& grid : grids) {
        const Measurement result =
            study.measure(deferred, {{"lights", std::to_string(lights)}, {"clusters", grid}});
        for (const char* stage : {"light_lists", "shade"}) {
            time.add(stage, result.device, index, time_of(result.frame, stage).value_or(0));
        }
        add_work(work, deferred.name, index, result);
        memory.add("entries", result.device, index++,
                   sizeof(int) * result.counter("list_entries") / 1000);
    }
}

// Between the normals of two pictures, wherever the first has one.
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
    Study study(bench, "normals", 2 * (bit_counts.size() + 1));
    const Measurement exact = study.measure(deferred, {}, "normal");
    const auto middle_of = [&](const Variant& variant, const SettingValues& setting) {
        return cropped(study.measure(variant, setting).output.image, {0.5F, 0.45F}, {320, 180});
    };
    const Image unpacked = middle_of(deferred, {});
    const auto pictures_of = [&](const Image& lit) {
        return std::vector{tone_mapped(lit, 0, Tone::soft),
                           as_errors(compare_images(unpacked, lit).errors)};
    };
    Gallery& gallery = bench.add_gallery({"Normals of fewer bits",
                                          study.subject("the middle"),
                                          error_colors_note,
                                          {{"three floats", pictures_of(unpacked)}}});
    Chart& errors =
        bench.add_chart({"The normals' error",
                         study.subject("packed"),
                         {"G-buffer bytes for each pixel"},
                         {"degrees", true},
                         fmt::format("That is if no bit were wasted; the lab always stores 4 bytes "
                                     "for a code. Unpacked, a pixel takes {:g}.",
                                     exact.counter("gbuffer_pixel_bytes"))});
    for (const int bits : bit_counts) {
        const SettingValues setting{{"normal-bits", std::to_string(bits)}};
        const Measurement result = study.measure(packed, setting, "normal");
        gallery.columns.push_back(
            {fmt::format("2 x {} bits", bits), pictures_of(middle_of(packed, setting))});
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
         "Where do the lists begin to pay, and what grows after that?", lights_experiment},
        {"bunching", "Lights spread out, and bunched",
         "The same lights, ever closer together. What becomes of the lists?", bunching_experiment},
        {"grids", "Coarse grids, and fine ones",
         "Smaller clusters have shorter lists. Why not make them tiny?", grids_experiment},
        {"normals", "Bytes against error", "How few bits does a normal need?", normals_experiment}};
}

}  // namespace rb::forwardplus
