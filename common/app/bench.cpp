#include "common/app/bench.h"

#include "common/device/identity.h"
#include "common/system/interrupt.h"

namespace rb {

Bench::Bench(const Lab& lab, const Options& options)
    : lab_(lab),
      options_(options),
      scene_name_(options.scene),
      scene_(std::in_place, lab, options, options.scene) {}

void Bench::expect(const std::string& label, int measurements) {
    bar_.emplace(label, measurements);
}

Measurement Bench::measure(const std::string& scene, const Job& job, Backend backend) {
    constexpr int warm_frames = 5;
    if (!scene_ || scene_name_ != scene) scene_.emplace(lab_, options_, scene);
    scene_name_ = scene;

    const bool is_emulated = device_is_emulated && backend != Backend::cpu;
    const std::optional<int> repeat =
        is_emulated ? options_.repeat : options_.repeat.value_or(warm_frames);
    Measurement measurement = rb::measure(*scene_, job, backend, repeat);
    if (was_interrupted()) throw Interrupted{};
    code_run_[backend] = measurement.code;
    if (bar_) bar_->advance();
    return measurement;
}

std::vector<Chart> Bench::take_charts() {
    bar_.reset();
    std::vector<Chart> charts(charts_.begin(), charts_.end());
    charts_.clear();
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    return charts;
}

}  // namespace rb
