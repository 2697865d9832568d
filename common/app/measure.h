// Renders a job on one back end, and times it.
#pragma once

#include "common/app/loaded_scene.h"

namespace rb {

struct Measurement {
    Backend backend;
    std::string device;
    std::string code;               // whose code ran, in words
    bool is_emulated;               // its times are the host's, for emulating
    bool is_simulated;              // its times are estimates of a GPU's
    std::vector<std::string> gaps;  // why some of those are NaN
    std::vector<StageTime> before;  // loading, building, upload
    std::vector<StageTime> frame;
    std::vector<StageTime> after;  // the copy back
    double frame_ms;
    double fraction_done;  // less than 1 if Ctrl-C stopped it
    Output output;
    std::vector<PixelValue> pixel_values;

    double counter(const std::string& name) const;
};

// Whose times an emulated device gives.
enum class Times { emulated, simulated_if_possible };

// With `repeat`, the times are the medians of that many warm frames. It shows a progress bar, and
// stops early once was_interrupted().
Measurement measure(LoadedScene& scene, Job job, Backend backend, std::optional<int> repeat,
                    std::optional<Pixel> pixel = {}, Times times = Times::emulated);

std::string device_of(Backend backend);
StageTimer timer_for(Backend backend);

// Adds each time to the total of the same name.
void add_times(std::vector<StageTime>& totals, const std::vector<StageTime>& times);
double total_ms(const std::vector<StageTime>& times);
std::optional<double> time_of(const std::vector<StageTime>& times, const std::string& stage);

}  // namespace rb
