// What the experiments have in common: a job to vary, and the back end that runs it.
#pragma once

#include "common/app/bench.h"

namespace rb::pathtrace {

class Study {
public:
    Study(Bench& bench, ImageSize size_on_gpu, int scale_down, SettingValues settings);

    Measurement measure(const std::string& scene, const SettingValues& changes);
    Measurement render(const std::string& scene, const SettingValues& changes,
                       const std::string& view = "color", std::uint64_t other_seed = 0);

    // Such as "cornell, 256x256, spp 4".
    std::string subject(const std::string& scenes) const;

    // For a chart of times: `remark`, or a warning if they are emulated.
    std::string note_on_times(const std::string& remark) const;

private:
    Job job_with(const SettingValues& changes, const std::string& view) const;

    Bench& bench_;
    Backend backend_;
    Job job_;
    SettingValues settings_;
};

}  // namespace rb::pathtrace
