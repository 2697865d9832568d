// One job that an experiment renders again and again, each time with a few settings changed.
#pragma once

#include "common/app/bench.h"

namespace rb {

class Study {
public:
    // `settings` are those in which the study differs from `job`.
    Study(Bench& bench, std::string scene, Job job, SettingValues settings = {});

    // These apply to all later renders.
    void set(const std::string& setting, const std::string& value);
    void use_scene(std::string scene) { scene_ = std::move(scene); }
    void use_backend(Backend backend) { backend_ = backend; }

    // Renders the job in order to time it.
    Measurement measure(const SettingValues& changes);

    // Renders the job for its picture, which must be finite. Another `seed_offset` gives other
    // random numbers.
    Measurement render(const SettingValues& changes, const std::string& view = "color",
                       std::uint64_t seed_offset = 0);

    ImageSize size() const { return job_.size; }
    Backend backend() const { return backend_; }

    // Such as "cornell, 256x256, spp 4", without a setting that the experiment varies. `scenes` is for a
    // chart of several.
    std::string subject(const std::string& varied = "", const std::string& scenes = "") const;

    // For a chart of times: `remark`, or a warning if they are emulated.
    std::string note_on_times(const std::string& remark) const;

private:
    Bench& bench_;
    std::string scene_;
    Job job_;
    SettingValues settings_;
    Backend backend_;
};

}  // namespace rb
