// What a lab declares. Its commands, flags, help, window and reports all follow from this.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/app/setting.h"
#include "common/app/stages.h"
#include "common/engines/ray/builders.h"
#include "common/image/compare.h"
#include "common/scene/scene.h"

namespace rb {

// Something that `--show` can show.
struct View {
    std::string name;
    std::string help;
    Image (*display)(const Image& values);  // for a PNG; a PFM or EXR holds the values themselves
    bool is_same_on_all_backends = true;
    std::vector<Condition> is_blank_without{};

    // In place of `display`, for a view whose look depends on the lab's settings.
    Image (*display_with)(const Image& values, const SettingValues& settings) = nullptr;
};

// For a lab that pairs each of its views with what it means to its pipeline.
template <class Meaning>
std::vector<View> views_in(const std::vector<std::pair<View, Meaning>>& pairs) {
    std::vector<View> views(pairs.size());
    std::ranges::transform(pairs, views.begin(), [](const auto& pair) { return pair.first; });
    return views;
}

template <class Meaning>
Meaning meaning_in(const std::vector<std::pair<View, Meaning>>& pairs, const std::string& view) {
    return std::ranges::find(pairs, view, [](const auto& pair) { return pair.first.name; })->second;
}

// How to render a scene.
struct Job {
    ImageSize size;
    std::string view;
    SettingValues settings;
    std::uint64_t seed = 0;
    double pass_ms = infinity;  // how long a pass should take at most, if the lab can choose
    bool is_live = false;       // a window shows each round

    bool operator==(const Job&) const = default;
};

inline Job changed(Job job, const SettingValues& changes) {
    for (const auto& [name, value] : changes) {
        job.settings.at(name) = value;
    }
    return job;
}

// A long render is cut into passes. Between two, it can show its progress or be stopped.
struct Passes {
    int count = 1;
    bool accumulate = false;  // each round refines the whole picture, instead of adding a band
    int per_round = 1;

    // The setting that is the number of rounds, if stopping early gives the picture that a lower value
    // would. Such a renderer replays a pixel for values_at, and needs no picture for that.
    std::string counted_by{};
};

struct Counter {
    std::string name;
    double value;
    bool checks_challenge = false;  // it covers a part of the result that the picture does not show
};

struct Output {
    Image image;
    std::vector<Counter> counters;
    Leeway leeway{};
};

// One of the things that a stage worked out for a pixel.
struct PixelValue {
    std::string stage;
    std::string name;
    std::vector<double> numbers;
    bool is_same_on_all_backends = true;
    double min_scale = 0;  // as in Leeway
};

// One back end, with a job's data in its memory.
class Renderer {
public:
    virtual ~Renderer() = default;

    virtual Passes passes() const = 0;

    // Pass 0 starts a new picture. The scene's camera and lights may have moved since the last.
    virtual void render(int pass, StageTimer& stages) = 0;

    // Asks the renderer to reuse its history for the next picture, as when a window's camera has
    // moved. Returns false if it keeps no history.
    virtual bool continue_from_last() { return false; }

    // For a lab with a clock: the next picture shows this time instead of the job's.
    virtual void set_time(float /*seconds*/) {}

    // Copies the results of the passes so far to the host, where output() finds them.
    virtual void read_back() = 0;
    virtual Output output() const = 0;

    virtual std::vector<PixelValue> values_at(int x, int y) = 0;
};

// `stages` says which back end it is, and which memory its buffers need.
using MakeRenderer = std::function<std::unique_ptr<Renderer>(const Job& job, const Stages& stages)>;

class Bench;

// A measurement that answers a question with charts.
struct Experiment {
    std::string name;
    std::string title;
    std::string question;
    void (*run)(Bench& bench);
};

struct Lab {
    std::string folder;  // in labs/
    std::string title;
    std::string default_scene;
    ImageSize default_size;
    ImageSize size_in_window = default_size;
    Transport transport = Transport::direct;
    std::vector<Backend> backends;
    std::vector<Stage> stages{};  // every stage that its pipeline runs
    std::vector<View> views;      // the first is the default
    std::vector<Setting> settings;
    std::string clock{};  // the setting, in seconds, that a window can let run
    std::vector<Experiment> experiments;

    // The size of a back end's buffers, so that a job which does not fit is refused. A lab without
    // this function checks that itself.
    double (*bytes_for)(const Scene& scene, const Job& job, Backend backend) = nullptr;

    // An estimate of a job's rays, for choosing the BVH builder. A lab without it has no `--bvh`.
    double (*rays_in)(const Job& job) = nullptr;

    // Does the work that all jobs and back ends share, or throws InputError if the lab cannot. The
    // scene outlives the renderers.
    MakeRenderer (*prepare)(const Scene& scene, BvhBuilder builder, StageTimer& setup);

    // The views that `run` stores beside the first in an OpenEXR file, as guides for a denoiser.
    std::vector<std::string> exr_layers{};
};

int lab_main(const Lab& lab, int argc, char** argv);

}  // namespace rb
