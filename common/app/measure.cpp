#include "common/app/measure.h"

#include <algorithm>
#include <numeric>

#include "common/app/simulation.h"
#include "common/device/check.h"
#include "common/device/identity.h"
#include "common/system/interrupt.h"
#include "common/system/progress_bar.h"

namespace rb {
namespace {

using Frame = std::vector<StageTime>;

// Short enough for a progress bar and for Ctrl-C, and long enough to keep a GPU busy.
constexpr double pass_ms = 1000;

template <class Value>
double median_of(const std::vector<Frame>& frames, Value value) {
    std::vector<double> values(frames.size());
    std::ranges::transform(frames, values.begin(), value);
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Renders passes until one of them runs no new stage.
void run_each_stage(Renderer& renderer, StageTimer& stages) {
    Frame seen;
    for (int pass = 0; pass < renderer.passes().count; ++pass) {
        const std::size_t known = seen.size();
        renderer.render(pass, stages);
        add_times(seen, stages.finish_frame());
        if (seen.size() == known) return;
    }
}

// Renders at least one pass, and notes in `result` how far it got.
std::vector<Frame> time_frames(Renderer& renderer, int count, bool warm_up, Measurement& result) {
    StageTimer stages = timer_for(result.backend);
    const int passes = renderer.passes().count;
    ProgressBar bar(name_of(result.backend), std::int64_t{passes} * count);
    if (warm_up) run_each_stage(renderer, stages);
    std::vector<Frame> frames;
    do {
        Frame& frame = frames.emplace_back();
        int pass = 0;
        do {
            renderer.render(pass, stages);
            add_times(frame, stages.finish_frame());
            bar.advance();
        } while (++pass < passes && !was_interrupted());
        result.fraction_done = static_cast<double>(pass) / passes;
    } while (std::ssize(frames) < count && !was_interrupted());
    return frames;
}

}  // namespace

Measurement measure(LoadedScene& scene, Job job, Backend backend, std::optional<int> repeat,
                    std::optional<Pixel> pixel, Times times) {
    const bool on_device = backend != Backend::cpu;
    Measurement result{};
    result.backend = backend;
    result.is_simulated =
        on_device && times == Times::simulated_if_possible && Simulation::is_possible(scene.lab());
    result.is_emulated = on_device && device_is_emulated && !result.is_simulated;
    result.device = result.is_simulated ? Simulation::device() : device_of(backend);
    result.code = scene.code_of(backend);
    std::optional<Simulation> simulation;
    if (result.is_simulated) {
        simulation.emplace(scene.lab(), scene.options());
        repeat.reset();  // each frame would take the same time
    }

    if (!repeat && !simulation) {
        job.pass_ms = pass_ms;  // a frame that is there to be timed is in one piece
    }
    StageTimer host(simulation ? StageTimer::Clock::device : StageTimer::Clock::host);
    std::unique_ptr<Renderer> renderer;
    host.run(on_device ? "upload" : "allocate", [&] {
        renderer = scene.make_renderer(job, backend);
        if (on_device) finish_kernels();
    });
    result.before = scene.setup_times();
    result.before.push_back(host.finish_frame().front());

    // A GPU loads each kernel at its first launch, which can take far longer than the frame.
    const bool warm_up = repeat || (on_device && !device_is_emulated);
    if (simulation) simulation->frames_begin();
    const std::vector<Frame> frames = time_frames(*renderer, repeat.value_or(1), warm_up, result);
    result.frame_ms = median_of(frames, total_ms);
    result.frame = frames.front();
    for (StageTime& stage : result.frame) {
        stage.ms = median_of(
            frames, [&](const Frame& frame) { return time_of(frame, stage.name).value_or(0); });
    }

    host.run("read_back", [&] { renderer->read_back(); });
    result.after = host.finish_frame();
    if (simulation) result.gaps = simulation->gaps();
    result.output = renderer->output();
    if (pixel && result.fraction_done == 1) {
        result.pixel_values = renderer->values_at(pixel->x, pixel->y);
    }
    return result;
}

double Measurement::counter(const std::string& name) const {
    return std::ranges::find(output.counters, name, &Counter::name)->value;
}

std::string device_of(Backend backend) {
    return backend == Backend::cpu ? host_name() : device_name();
}

StageTimer timer_for(Backend backend) {
    return StageTimer(backend == Backend::cpu ? StageTimer::Clock::host
                                              : StageTimer::Clock::device);
}

void add_times(std::vector<StageTime>& totals, const std::vector<StageTime>& times) {
    for (const StageTime& time : times) {
        const auto total = std::ranges::find(totals, time.name, &StageTime::name);
        if (total == totals.end()) {
            totals.push_back(time);
        } else {
            total->ms += time.ms;
        }
    }
}

double total_ms(const std::vector<StageTime>& times) {
    return std::accumulate(times.begin(), times.end(), 0.0,
                           [](double sum, const StageTime& stage) { return sum + stage.ms; });
}

std::optional<double> time_of(const std::vector<StageTime>& times, const std::string& stage) {
    const auto found = std::ranges::find(times, stage, &StageTime::name);
    return found == times.end() ? std::nullopt : std::optional(found->ms);
}

}  // namespace rb
