// What an experiment works with: it measures renders, and puts the figures into charts.
#pragma once

#include <deque>

#include "common/app/measure.h"
#include "common/device/identity.h"
#include "common/report/chart.h"
#include "common/system/progress_bar.h"

namespace rb {

// Thrown out of an experiment at Ctrl-C. The charts keep what they have.
struct Interrupted {};

// The measurement's image, tone mapped for a gallery.
Image photograph(const Measurement& measurement);

class Bench {
public:
    // Loads the scene that was asked for, so that a bad one is refused before any wait.
    Bench(const Lab& lab, const Options& options);

    const Lab& lab() const { return lab_; }

    // The command line: the scene, size and back end that were asked for, and the lab's defaults.
    const Options& options() const { return options_; }

    // The back end that was asked for, or the tasks, and whether that runs on a real GPU.
    Backend backend() const { return options_.backend.value_or(Backend::gpu); }
    bool is_on_gpu() const { return !device_is_emulated && backend() != Backend::cpu; }

    // Whether the device's times are a GPU's, measured or simulated.
    bool has_gpu_times() const;

    // The note under a chart of the device's times. On a GPU it is empty.
    std::string note_on_times() const;

    // The lab's defaults with this view, and this size unless one was asked for. A GPU needs a large
    // picture to be busy. Without a GPU, the width and height are divided by `scale_down`.
    Job job(const std::string& view, ImageSize default_size, int scale_down = 1) const;

    // For the progress bar: how many calls of measure() and render() the experiment will make.
    void expect(const std::string& label, int measurements);

    // On a GPU, times are medians of a few warm frames. Emulated, one frame is enough.
    Measurement measure(const std::string& scene, const Job& job, Backend backend);

    // Renders only once, for when the times do not matter.
    Measurement render(const std::string& scene, const Job& job, Backend backend);

    Gallery& add_gallery(Gallery gallery) { return galleries_.emplace_back(std::move(gallery)); }
    Chart& add_chart(Chart chart) { return charts_.emplace_back(std::move(chart)); }

    // Ends an experiment, and returns its galleries and charts that are not empty.
    ExperimentResult finish(const Experiment& experiment);

    // A line for each back end that has run.
    const std::map<Backend, std::string>& code_run() const { return code_run_; }

    // Why some points of the charts are missing.
    const std::set<std::string>& gaps() const { return gaps_; }

private:
    Measurement run(const std::string& scene, const Job& job, Backend backend,
                    std::optional<int> repeat, Times times);

    const Lab& lab_;
    const Options& options_;
    std::string scene_name_;
    std::optional<LoadedScene> scene_;
    std::optional<ProgressBar> bar_;
    std::deque<Gallery> galleries_;
    std::deque<Chart> charts_;
    std::map<Backend, std::string> code_run_;
    std::set<std::string> gaps_;
};

}  // namespace rb
