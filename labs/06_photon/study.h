// What the experiments have in common: a small picture of one scene, and how wrong it is.
#pragma once

#include "common/app/bench.h"

namespace rb::photon {

class Study {
public:
    // Without a GPU it is half as large each way, and has a quarter of the photons.
    Study(Bench& bench, std::string scene, ImageSize size_on_gpu, SettingValues settings,
          double photons_per_pixel = 4);

    // What --photons is for so many to a pixel.
    std::string photons(double per_pixel) const;

    Measurement render(const SettingValues& changes, const std::string& view = "color");
    Measurement measure(const SettingValues& changes);

    // Renders what error_of compares with, from other random numbers.
    void find_truth(const SettingValues& changes);

    // Between photographs, in which a lamp's edge counts no more than any other.
    double error_of(const Measurement& measurement) const;
    const Image& truth() const { return truth_; }

    // Such as "cornell, 256x256, passes 4", without a setting that the experiment varies.
    std::string subject(const std::string& varied = "") const;

private:
    Bench& bench_;
    std::string scene_;
    SettingValues settings_;
    Job job_;
    Image truth_;
};

}  // namespace rb::photon
