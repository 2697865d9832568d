// `run`: one picture on one back end.
#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "common/app/commands.h"
#include "common/app/idle_settings.h"
#include "common/app/output_files.h"
#include "common/app/pixel_trace.h"
#include "common/app/summary.h"
#include "common/system/errors.h"
#include "common/system/interrupt.h"

namespace rb {
namespace {

std::vector<Row> stage_rows(const Measurement& measurement) {
    std::vector<Row> rows{{"Stage", "ms"}};
    const auto add = [&](const std::string& indent, const std::vector<StageTime>& stages) {
        for (const StageTime& stage : stages) {
            rows.push_back({indent + stage.name, format_ms(stage.ms)});
        }
    };
    add("  ", measurement.before);
    add("  ", {{"frame", measurement.frame_ms}});
    add("    ", measurement.frame);
    add("  ", measurement.after);
    return rows;
}

std::string trace_beside_cpu(LoadedScene& scene, const Job& job, Pixel pixel,
                             const Measurement& measurement) {
    std::vector<PixelTrace> traces{{measurement.backend, measurement.pixel_values}};
    if (measurement.backend != Backend::cpu) {
        traces.insert(traces.begin(),
                      {Backend::cpu, measure(scene, job, Backend::cpu, {}, pixel).pixel_values});
    }
    return was_interrupted() ? "" : format_traces(pixel, traces) + '\n';
}

// The picture, and those of the lab's layers that are finished before any Ctrl-C.
std::vector<ExrLayer> with_layers(LoadedScene& scene, Job job, const Measurement& picture) {
    std::vector<ExrLayer> layers{exr_layer("", picture.output.image)};
    for (const std::string& view : scene.lab().exr_layers) {
        job.view = view;
        if (!was_interrupted()) {
            const Measurement layer = measure(scene, job, picture.backend, {});
            if (layer.fraction_done == 1) {
                layers.push_back(exr_layer(view, layer.output.image));
                continue;
            }
        }
        warn(fmt::format("stopped before the layer {} was finished; it is left out", view));
    }
    return layers;
}

}  // namespace

int run_command(const Lab& lab, const Options& options) {
    const fs::path image_path = options.out.value_or(default_path(lab, ".png"));
    Outputs outputs;
    outputs.reserve("--out", image_path);
    outputs.reserve("--stats", options.stats);
    LoadedScene scene(lab, options, options.scene);
    outputs.check();
    const Backend backend = options.backend.value_or(Backend::gpu);
    warn_of_idle_settings(lab, options.job, {backend});
    scene.code_of(backend);  // compiles the tasks, while Ctrl-C can still end the program

    const InterruptGuard guard;
    std::vector<Measurement> measurements;
    const Measurement& measurement = measurements.emplace_back(
        measure(scene, options.job, backend, options.repeat, options.pixel));
    const bool is_whole = measurement.fraction_done == 1;
    const Image& image = measurement.output.image;
    const std::string trace =
        options.pixel && is_whole
            ? trace_beside_cpu(scene, options.job, *options.pixel, measurement)
            : "";
    const bool has_layers = is_exr(image_path) && options.job.view == lab.views.front().name;
    outputs.add(image_path,
                has_layers ? encode_exr(image_path, with_layers(scene, options.job, measurement))
                           : encode_view(image_path, lab, options.job, image));
    if (options.stats && is_whole) outputs.add(*options.stats, encode_stats(measurement));
    outputs.commit();

    std::cout << heading(lab, facts_of(lab, options, scene, measurements)) << '\n'
              << format_table(stage_rows(measurement)) << '\n'
              << format_table(counter_rows(measurements)) << '\n'
              << trace;
    if (!is_whole) std::cout << "Stopped at " << fixed(100 * measurement.fraction_done, 1) << "%. ";
    std::cout << "Wrote " << shown(image_path) << '\n';
    if (const auto broken =
            std::ssize(image.pixels) - std::ranges::count_if(image.pixels, is_finite)) {
        warn(fmt::format("{} never written or not finite; magenta in a PNG",
                         count_of(broken, "pixel")));
    }
    return was_interrupted() ? exit_interrupted : exit_done;
}

}  // namespace rb
