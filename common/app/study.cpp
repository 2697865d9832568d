#include "common/app/study.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb {

Study::Study(Bench& bench, std::string scene, Job job, SettingValues settings)
    : bench_(bench),
      scene_(std::move(scene)),
      job_(changed(std::move(job), settings)),
      settings_(std::move(settings)),
      backend_(bench.backend()) {}

void Study::set(const std::string& setting, const std::string& value) {
    job_.settings.at(setting) = settings_[setting] = value;
}

Measurement Study::measure(const SettingValues& changes) {
    return bench_.measure(scene_, changed(job_, changes), backend_);
}

Measurement Study::render(const SettingValues& changes, const std::string& view,
                          std::uint64_t seed_offset) {
    Job job = changed(job_, changes);
    job.view = view;
    job.seed += seed_offset;
    Measurement measurement = bench_.render(scene_, job, backend_);
    if (!std::ranges::all_of(measurement.output.image.pixels, is_finite)) {
        throw std::runtime_error(fmt::format(
            "some pixels of {} are not finite, so the picture cannot be measured; './renderbook "
            "grade {}' may know why",
            scene_, leading_number(bench_.lab().folder)));
    }
    return measurement;
}

std::string Study::subject(const std::string& varied, const std::string& scenes) const {
    std::string text =
        fmt::format("{}, {}x{}", scenes.empty() ? scene_ : scenes, size().width, size().height);
    for (const auto& [name, value] : settings_) {
        if (name != varied) text += fmt::format(", {} {}", name, value);
    }
    return text;
}

std::string Study::note_on_times(const std::string& remark) const {
    const bool is_emulated = device_is_emulated && backend_ != Backend::cpu;
    if (!is_emulated) return remark;
    return std::string(
        trim(fmt::format("{} {}", bench_.has_gpu_times() ? remark : "", bench_.note_on_times())));
}

}  // namespace rb
