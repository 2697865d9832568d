#include "labs/06_photon/study.h"

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::photon {

Study::Study(Bench& bench, std::string scene, ImageSize size_on_gpu, SettingValues settings,
             double photons_per_pixel)
    : bench_(bench),
      scene_(std::move(scene)),
      settings_(std::move(settings)),
      job_(bench.job("color", size_on_gpu, /*scale_down=*/2)) {
    settings_["photons"] = photons(photons_per_pixel);
    job_ = changed(job_, settings_);
}

std::string Study::photons(double per_pixel) const {
    return std::to_string(std::llround(std::ceil(per_pixel * job_.size.pixel_count())));
}

Measurement Study::render(const SettingValues& changes, const std::string& view) {
    Job job = changed(job_, changes);
    job.view = view;
    Measurement measurement = bench_.render(scene_, job, bench_.backend());
    if (std::isfinite(measurement.counter("mean_pixel"))) return measurement;
    throw std::runtime_error("the picture is not finite; './renderbook grade 6' may know why");
}

Measurement Study::measure(const SettingValues& changes) {
    return bench_.measure(scene_, changed(job_, changes), bench_.backend());
}

void Study::find_truth(const SettingValues& changes) {
    ++job_.seed;
    truth_ = photograph(render(changes));
    --job_.seed;
}

double Study::error_of(const Measurement& measurement) const {
    return compare_images(truth_, photograph(measurement)).rmse;
}

std::string Study::subject(const std::string& varied) const {
    std::vector<std::string> parts{scene_, fmt::format("{}x{}", job_.size.width, job_.size.height)};
    for (const auto& [name, value] : settings_) {
        if (name != varied) parts.push_back(fmt::format("{} {}", name, value));
    }
    return join(parts, ", ");
}

}  // namespace rb::photon
