// What an experiment works with: it measures renders, and puts the figures into charts.
#pragma once

#include <deque>

#include "common/app/measure.h"
#include "common/report/chart.h"
#include "common/system/progress_bar.h"

namespace rb {

// Thrown out of an experiment at Ctrl-C. The charts keep what they have.
struct Interrupted {};

class Bench {
public:
    // Loads the scene that was asked for, so that a bad one is refused before any wait.
    Bench(const Lab& lab, const Options& options);

    // The command line: the scene, size and back end that were asked for, and the lab's defaults.
    const Options& options() const { return options_; }

    // For the progress bar: how many calls of measure() the experiment will make.
    void expect(const std::string& label, int measurements);

    // On a GPU, times are medians of a few warm frames. Emulated, one frame will do.
    Measurement measure(const std::string& scene, const Job& job, Backend backend);

    Chart& add_chart(Chart chart) { return charts_.emplace_back(std::move(chart)); }

    // Ends an experiment, and returns its charts that have any points.
    std::vector<Chart> take_charts();

    // A line for each back end that has run.
    const std::map<Backend, std::string>& code_run() const { return code_run_; }

private:
    const Lab& lab_;
    const Options& options_;
    std::string scene_name_;
    std::optional<LoadedScene> scene_;
    std::optional<ProgressBar> bar_;
    std::deque<Chart> charts_;
    std::map<Backend, std::string> code_run_;
};

}  // namespace rb
