#include "common/app/bench.h"

#include <fmt/format.h>

#include "common/app/simulation.h"
#include "common/device/identity.h"
#include "common/image/tone.h"
#include "common/system/interrupt.h"

namespace rb {

Image photograph(const Measurement& measurement) {
    return tone_mapped(measurement.output.image, 0, Tone::soft);
}

Bench::Bench(const Lab& lab, const Options& options)
    : lab_(lab),
      options_(options),
      scene_name_(options.scene),
      scene_(std::in_place, lab, options, options.scene) {}

bool Bench::has_gpu_times() const {
    return !device_is_emulated || Simulation::is_possible(lab_);
}

std::string Bench::note_on_times() const {
    if (!device_is_emulated) return "";
    if (!has_gpu_times()) {
        return "This machine's device is emulated, and its times are not a GPU's.";
    }
    return fmt::format("No GPU has run this: its times are estimates, for a {}.",
                       Simulation::device());
}

void Bench::expect(const std::string& label, int measurements) {
    bar_.emplace(label, measurements);
}

Job Bench::job(const std::string& view, ImageSize default_size, int scale_down) const {
    const int divisor = is_on_gpu() ? 1 : scale_down;
    Job job = options_.job;
    job.view = view;
    if (!options_.has_size) {
        job.size = {default_size.width / divisor, default_size.height / divisor};
    }
    return job;
}

Measurement Bench::measure(const std::string& scene, const Job& job, Backend backend) {
    constexpr int warm_frames = 5;
    const bool is_emulated = device_is_emulated && backend != Backend::cpu;
    return run(scene, job, backend,
               is_emulated ? options_.repeat : options_.repeat.value_or(warm_frames),
               Times::simulated_if_possible);
}

Measurement Bench::render(const std::string& scene, const Job& job, Backend backend) {
    return run(scene, job, backend, std::nullopt, Times::emulated);
}

Measurement Bench::run(const std::string& scene, const Job& job, Backend backend,
                       std::optional<int> repeat, Times times) {
    if (!scene_ || scene_name_ != scene) scene_.emplace(lab_, options_, scene);
    scene_name_ = scene;

    Measurement measurement = rb::measure(*scene_, job, backend, repeat, {}, times);
    gaps_.insert(measurement.gaps.begin(), measurement.gaps.end());
    if (was_interrupted()) throw Interrupted{};
    code_run_[backend] = measurement.code;
    if (bar_) bar_->advance();
    return measurement;
}

ExperimentResult Bench::finish(const Experiment& experiment) {
    bar_.reset();
    ExperimentResult result{experiment.name,
                            experiment.title,
                            experiment.question,
                            {galleries_.begin(), galleries_.end()},
                            {charts_.begin(), charts_.end()}};
    galleries_.clear();
    charts_.clear();
    std::erase_if(result.galleries, [](const Gallery& gallery) { return gallery.columns.empty(); });
    std::erase_if(result.charts, [](const Chart& chart) { return chart.series.empty(); });
    return result;
}

}  // namespace rb
