// `compare`: one picture on every back end, each checked against the CPU reference.
#include "common/image/compare.h"

#include <algorithm>
#include <deque>
#include <iostream>
#include <span>

#include <fmt/format.h>

#include "common/app/commands.h"
#include "common/app/idle_settings.h"
#include "common/app/output_files.h"
#include "common/app/pixel_trace.h"
#include "common/app/summary.h"
#include "common/device/identity.h"
#include "common/image/false_color.h"
#include "common/image/sheet.h"
#include "common/report/pages.h"
#include "common/scene/camera_moves.h"
#include "common/system/errors.h"

namespace rb {
namespace {

std::optional<double> time_of(const Measurement& measurement, const std::string& stage) {
    return stage == "frame" ? measurement.frame_ms : time_of(measurement.frame, stage);
}

// An emulated time is never turned into a speed-up.
bool has_speed_up(const Measurement& measurement) {
    return measurement.backend != Backend::cpu && !measurement.is_emulated;
}

// The first measurement is the CPU's.
Row row_of(const std::string& stage, const std::vector<Measurement>& measurements) {
    Row row{"  " + stage};
    const std::optional<double> cpu_ms = time_of(measurements.front(), stage);
    for (const Measurement& measurement : measurements) {
        const std::optional<double> ms = time_of(measurement, stage);
        row.push_back(!ms ? "" : std::isnan(*ms) ? "unknown" : format_ms(*ms));
        if (has_speed_up(measurement)) {
            row.push_back(cpu_ms && ms && *ms > 0 ? fixed(*cpu_ms / *ms, 1) + 'x' : "");
        }
    }
    return row;
}

std::vector<Row> time_rows(const std::vector<Measurement>& measurements) {
    std::vector<std::string> stages;
    Row header{"Stage"};
    for (const Measurement& measurement : measurements) {
        header.push_back(name_of(measurement.backend) +
                         (measurement.is_simulated ? " ms, simulated" : " ms"));
        if (has_speed_up(measurement)) header.emplace_back("speed-up");
        for (const StageTime& stage : measurement.frame) {
            if (std::ranges::count(stages, stage.name) == 0) stages.push_back(stage.name);
        }
    }
    stages.emplace_back("frame");

    std::vector<Row> rows{header};
    for (const std::string& stage : stages) {
        rows.push_back(row_of(stage, measurements));
    }
    return rows;
}

std::string verdict_on(const Comparison& comparison) {
    if (comparison.is_same()) return "agrees";
    return comparison.agrees() ? "agrees within noise" : "DISAGREES";
}

Row error_row(const std::string& backend, const Comparison& comparison) {
    // The limits apply only if both renders traced the same random paths.
    const bool has_limits = comparison.is_same() || !comparison.agrees();
    return {"  " + backend,
            fmt::format("{}{}{}", with_commas(comparison.outliers),
                        has_limits ? " / " + with_commas(comparison.outlier_budget) : "",
                        comparison.excused > 0
                            ? fmt::format(", and {} on edges", with_commas(comparison.excused))
                            : ""),
            fmt::format("{:.4f}%{}", 100 * comparison.mean_error,
                        has_limits ? fmt::format(" / {:g}%", 100 * mean_tolerance) : ""),
            with_commas(comparison.not_finite),
            fmt::format("{:.2g}", comparison.rmse),
            verdict_on(comparison)};
}

std::vector<Backend> backends_to_compare(const Lab& lab, const Options& options) {
    if (!view_of(lab, options.job).is_same_on_all_backends) {
        throw InputError("--show {} is expected to differ between back ends; look at it with 'run'",
                         options.job.view);
    }
    if (options.backend == Backend::cpu) {
        throw InputError("--backend names what to compare with the CPU, so it cannot be cpu");
    }
    return options.backend ? std::vector{Backend::cpu, *options.backend} : lab.backends;
}

// The CPU's picture with the camera turned by 1/256 of a pixel, which is what a rasterizer rounds
// corners to. A turn moves a pixel 1 / cos^2 times as far if it is at an angle to the view's axis, so
// the far ends of a very wide picture stay as they are in `expected`.
Image nudged_picture(LoadedScene& scene, const Job& job, const Image& expected, vec2 direction) {
    constexpr float widest_tangent = 4;  // 76 degrees, where a pixel moves by 1/15
    const Camera camera = scene.scene().camera;
    const auto [width, height] = job.size;
    scene.look_from(turned(camera, direction / (256.0F * height)));
    Image image = measure(scene, job, Backend::cpu, {}).output.image;
    scene.look_from(camera);

    const float tangent_per_pixel = 2 * std::tan(glm::radians(camera.fov_degrees) / 2) / height;
    for (int i = 0; i < job.size.pixel_count(); ++i) {
        const vec2 from_middle = vec2(i % width, i / width) - vec2(width - 1, height - 1) / 2.0F;
        if (length(from_middle) * tangent_per_pixel > widest_tangent) {
            image.pixels[i] = expected.pixels[i];
        }
    }
    return image;
}

// If only a few pixels make the comparison fail, the CPU renders again with slightly turned cameras.
Comparison compare_with_cpu(LoadedScene& scene, const Job& job, const Image& expected,
                            const Output& actual) {
    constexpr int max_nudges = 8;
    constexpr float golden_angle = 2.39996F;  // spreads any number of directions evenly
    Comparison comparison = compare_images(expected, actual.image, actual.leeway);
    std::vector<Image> nudged;
    for (int i = 1; i <= max_nudges && deserves_second_look(comparison, actual.leeway); ++i) {
        const vec2 direction(std::cos(i * golden_angle), std::sin(i * golden_angle));
        nudged.push_back(nudged_picture(scene, job, expected, direction));
        comparison = second_look(expected, nudged, actual.image, actual.leeway);
    }
    return comparison;
}

void explain_verdicts(const std::deque<Comparison>& comparisons) {
    if (std::ranges::any_of(comparisons,
                            [](const Comparison& one) { return one.agrees() && !one.is_same(); })) {
        std::cout << "Within noise: many pixels differ, as they would with other random numbers, "
                     "but no region is brighter or darker.\n\n";
    }
    if (std::ranges::any_of(comparisons, &Comparison::excused)) {
        std::cout << "On edges: the CPU gives these values too if its camera turns by 1/256 of a "
                     "pixel, so they do not count.\n\n";
    }
}

// A row for each back end: the CPU's picture, its own, and the difference.
Image sheet_of(const std::vector<ComparedPicture>& pictures, bool as_values) {
    const auto image_of = [&](const ComparedPicture& picture) {
        return as_values ? picture.values : picture.display;
    };
    std::vector<Panel> panels;
    for (const ComparedPicture& picture : std::span(pictures).subspan(1)) {
        const Comparison& comparison = *picture.comparison;
        panels.push_back({"cpu", image_of(pictures.front())});
        panels.push_back({fmt::format("{} ({})", picture.name, picture.device), image_of(picture)});
        panels.push_back({fmt::format("difference: {}", count_of(comparison.outliers, "outlier")),
                          as_values ? comparison.errors : as_errors(comparison.errors)});
    }
    return make_sheet(panels, 3);
}

}  // namespace

int compare_command(const Lab& lab, const Options& options) {
    const std::vector<Backend> backends = backends_to_compare(lab, options);
    const fs::path sheet_path = options.out.value_or(default_path(lab, "_compare.png"));
    const fs::path report_path = options.report.value_or(default_path(lab, "_compare.html"));
    Outputs outputs;
    outputs.reserve("--out", sheet_path);
    outputs.reserve("--report", report_path);
    outputs.reserve("--stats", options.stats);

    LoadedScene scene(lab, options, options.scene);
    outputs.check();
    warn_of_idle_settings(lab, options.job, backends);
    std::vector<Measurement> measurements;
    measurements.reserve(backends.size());
    for (const Backend backend : backends) {
        measurements.push_back(measure(scene, options.job, backend, options.repeat, options.pixel,
                                       Times::simulated_if_possible));
    }

    std::vector<Row> errors{
        {"Against cpu", "outliers / allowed", "mean off by / allowed", "NaN", "RMSE", ""}};
    std::deque<Comparison> comparisons;
    std::vector<ComparedPicture> pictures;
    std::vector<PixelTrace> traces;
    for (const Measurement& measurement : measurements) {
        const std::string name = name_of(measurement.backend);
        const Image& image = measurement.output.image;
        const Comparison* comparison = nullptr;
        if (!pictures.empty()) {
            comparison = &comparisons.emplace_back(
                compare_with_cpu(scene, options.job, pictures.front().values, measurement.output));
            errors.push_back(error_row(name, *comparison));
        }
        pictures.push_back(
            {name, measurement.device, image, displayed(lab, options.job, image), comparison});
        traces.push_back({measurement.backend, measurement.pixel_values});
    }
    const std::vector<TitledTable> tables{
        {measurements.back().is_emulated ? "Times (emulated times say nothing about a GPU)"
                                         : "Times",
         time_rows(measurements)},
        {"Counters", counter_rows(measurements)},
        {"Errors", errors}};
    std::vector<Row> facts = facts_of(lab, options, scene, measurements);
    std::cout << heading(lab, facts) << '\n';
    for (const TitledTable& table : tables) {
        std::cout << format_table(table.rows) << '\n';
    }
    explain_verdicts(comparisons);
    if (options.pixel) std::cout << format_traces(*options.pixel, traces) << '\n';

    std::ranges::copy(provenance_of(lab, options), std::back_inserter(facts));
    outputs.add(sheet_path, encode_image(sheet_path, sheet_of(pictures, holds_values(sheet_path))));
    outputs.add(report_path, compare_page(lab.title, facts, pictures, tables));
    if (options.stats) outputs.add(*options.stats, encode_stats(measurements));
    outputs.commit();
    std::cout << "Wrote " << shown(report_path) << " and " << shown(sheet_path) << '\n';
    return std::ranges::all_of(comparisons, &Comparison::agrees) ? exit_done : exit_failed;
}

}  // namespace rb
