#include "labs/03_pathtrace/study.h"

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/errors.h"

namespace rb::pathtrace {

Study::Study(Bench& bench, ImageSize size_on_gpu, int scale_down, SettingValues settings)
    : bench_(bench),
      backend_(bench.backend()),
      job_(bench.job("color", size_on_gpu, scale_down)),
      settings_(std::move(settings)) {}

Job Study::job_with(const SettingValues& changes, const std::string& view) const {
    Job job = changed(changed(job_, settings_), changes);
    job.view = view;
    return job;
}

Measurement Study::measure(const std::string& scene, const SettingValues& changes) {
    if (backend_ == Backend::tuned) {
        warn(
            "the tuned kernel has no stages to switch or to time, so this experiment runs the "
            "tasks");
        backend_ = Backend::gpu;
    }
    return bench_.measure(scene, job_with(changes, "color"), backend_);
}

Measurement Study::render(const std::string& scene, const SettingValues& changes,
                          const std::string& view, std::uint64_t other_seed) {
    Job job = job_with(changes, view);
    job.seed += other_seed;
    Measurement measurement = bench_.render(scene, job, backend_);
    if (!std::isfinite(measurement.counter("mean_pixel"))) {
        throw std::runtime_error(fmt::format(
            "some pixels of {} are not finite; './renderbook grade 3' may know why", scene));
    }
    return measurement;
}

std::string Study::subject(const std::string& scenes) const {
    std::string text = fmt::format("{}, {}x{}", scenes, job_.size.width, job_.size.height);
    for (const auto& [name, value] : settings_) {
        text += fmt::format(", {} {}", name, value);
    }
    return text;
}

std::string Study::note_on_times(const std::string& remark) const {
    const bool is_emulated = device_is_emulated && backend_ != Backend::cpu;
    return is_emulated
               ? "These times are emulated, and say nothing about a GPU's. Trust the counts."
               : remark;
}

}  // namespace rb::pathtrace
