// What pipeline.cu works with, and what the files of this folder give to main.cpp.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "common/app/bands.h"
#include "common/device/buffer.h"
#include "common/engines/ray/wide_bvh.h"
#include "common/image/tone.h"
#include "reference_cpu/03_pathtrace/reference.h"

namespace rb::pathtrace {

enum class Accel { brute, box, bvh };
enum class Scan { task, thrust };
enum class Shade { tasks, challenge };
enum class Times { stages, bounces };
enum class Show { color, depth, normal, albedo, length, nodes };

// A shadow ray needs only to know whether it is blocked, so any hit will do for it.
enum class Query { closest_hit, any_hit };

// The flags, adjusted to the view and the scene.
struct Settings {
    ImageSize size;
    std::uint64_t seed;
    Show show;
    float exposure;
    Tone tone;

    // The camera rays.
    int samples;
    bool has_jitter;
    std::optional<float> lens_radius;
    std::optional<float> focus_distance;
    bool has_cache;
    int cache_slots;  // 0 without a cache

    // Light transport, as in PathRules.
    unsigned max_depth;
    Fresnel fresnel;
    bool samples_lights;
    bool has_roulette;

    // These change the times, and not the picture.
    Accel accel;
    bool sorts;
    bool compacts;
    Scan scan;
    Shade shade;
    Times times;

    // A stage runs only if the scene has a material that needs it.
    bool has_patterns;
    bool has_specular;
    bool has_rough;

    PathRules rules() const { return {max_depth, fresnel, samples_lights, has_roulette}; }

    bool plays_roulette_at(unsigned bounce) const {
        return has_roulette && bounce >= first_roulette_bounce;
    }
};

// The scene as it is now: in a window, the camera and the lights can move.
struct World {
    DeviceScene scene;
    PathCamera camera;
};

// The buffers of one wave, which is one sample of one band of the picture. The tuned back end has only
// `picture` and `tallies`.
struct Frame {
    Band band{};

    // One element for each path.
    DeviceSpan<Path> paths;
    DeviceSpan<Hit> hits;
    DeviceSpan<Interaction> surfaces;
    Queue spare;  // sorting and compaction copy into it; between them it holds the shadow rays

    // Temporary storage for sorting and compaction.
    DeviceSpan<int> keys;
    DeviceSpan<int> order;
    DeviceSpan<int> places;
    DeviceSpan<int> scratch;

    // Task 10's output, and its scratch memory.
    DeviceSpan<Path> survivors;
    DeviceSpan<int> survivor_count;
    QueueMemory queues;

    // One element for each pixel of the whole picture.
    DeviceSpan<Rgb> light;      // of this sample
    DeviceSpan<Rgb> picture;    // the mean of the samples so far
    DeviceSpan<Tally> tallies;  // empty if nothing is to be counted

    // The first-bounce cache. Without one, the span is empty.
    DeviceSpan<Hit> cache;
    CacheNotes* notes = nullptr;
    bool hits_are_cached = false;

    // The pipeline calls this at each bounce, when the surfaces are known.
    std::function<void(const Frame&)> observe{};

    Queue queue() const { return {paths, hits}; }

    template <class T>
    DeviceSpan<T> in_band(DeviceSpan<T> pixels) const {
        return pixels.part(band.first, band.count);
    }

    void shrink_to(int path_count) {
        const auto shrink = [&](auto&... spans) { ((spans = spans.part(0, path_count)), ...); };
        shrink(paths, hits, surfaces, spare.paths, spare.hits, keys, order, survivors);
        queues.slots = queues.slots.part(0, QueueMemory::queues * path_count);
        places = places.part(0, path_count + 1);
    }

    // Continues with the paths that a stage has copied into `spare`.
    void swap_in_spare(int path_count) {
        std::swap(paths, spare.paths);
        std::swap(hits, spare.hits);
        shrink_to(path_count);
    }
};

// The stages that the pipeline hands to task 8.
class CameraCallbacks final : public CameraRays {
public:
    CameraCallbacks(std::function<void(unsigned)> on_shoot, std::function<void()> on_trace)
        : shoot_(std::move(on_shoot)), trace_(std::move(on_trace)) {}

    void shoot(int camera_sample) override { shoot_(camera_sample); }
    void trace() override { trace_(); }

private:
    std::function<void(unsigned)> shoot_;
    std::function<void()> trace_;
};

// Whether a view shows what the camera rays hit, and so needs no bounce.
__host__ __device__ inline bool is_of_first_hit(Show show) {
    return show == Show::depth || show == Show::normal || show == Show::albedo;
}

// One sample of such a view, for a ray that started at `origin`.
__host__ __device__ inline vec3 first_hit_value(Show show, vec3 origin,
                                                const Interaction& surface) {
    if (!surface.is_hit) return 0.0F * surface.emission;  // keeps the NaN that marks a broken path
    if (show == Show::depth) return vec3(distance(origin, surface.position));
    return show == Show::normal ? surface.normal : surface.color;
}

// pipeline.cu
void follow_paths(Stages run, const Settings& settings, const World& world, Wave wave,
                  Frame& frame);
void render_sample(Stages& run, const Settings& settings, const World& world, unsigned sample,
                   Frame frame);

// provided.cu
void hit_bvh(Processor processor, DeviceBvh bvh, Query query, Queue rays);
void alpha_test(Processor processor, DeviceScene scene, Query query, Queue rays);
void look_up(Processor processor, DeviceScene scene, PathRules rules, Wave wave, Queue rays,
             bool hits_are_cached, DeviceSpan<Interaction> surfaces, DeviceSpan<Tally> tallies);
void count_rays(Processor processor, DeviceScene scene, Queue rays, bool hits_are_cached,
                DeviceSpan<Tally> tallies);
void bounce_rough(Processor processor, Wave wave, DeviceSpan<const Interaction> surfaces,
                  DeviceSpan<Path> paths);
void add_unblocked(Processor processor, Queue shadows, DeviceSpan<Rgb> light,
                   DeviceSpan<Tally> tallies);
void show_first_hits(Processor processor, Show show, unsigned samples_before,
                     DeviceSpan<const Path> paths, DeviceSpan<const Interaction> surfaces,
                     DeviceSpan<Rgb> picture);
int compact_with_thrust(DeviceSpan<const Path> paths, DeviceSpan<Path> survivors);

// tuned.cu. It adds `count` samples to the pixels of a band, and the spans hold only those pixels.
void render_tuned(Stages& run, const Settings& settings, const World& world, WideBvh tree,
                  unsigned first_sample, unsigned count, int first_pixel, DeviceSpan<Rgb> picture,
                  DeviceSpan<Tally> tallies);

// settings.cpp
std::vector<Setting> declared_settings();
Settings settings_of(const Scene& scene, const Job& job, Backend backend);
PathCamera camera_of(const Scene& scene, const Settings& settings);

// What the host counts while it renders a picture. The tallies have the rest.
struct Progress {
    int samples = 0;     // that have been started
    double threads = 0;  // launched for paths, alive or not, over all bounces
    double warps = 0;
    double cached_hits = 0;
};

// One path at one bounce, for `--pixel`.
struct Snapshot {
    Path path;
    Hit hit;
    Interaction surface;
    Rgb light_before;
};

// views.cpp. These spans are in host memory.
std::vector<View> views();
Show show_of(const std::string& view);
Output output_of(const Settings& settings, const Progress& progress, DeviceSpan<const Rgb> picture,
                 DeviceSpan<const Tally> tallies);
std::vector<PixelValue> values_of(const std::vector<Snapshot>& bounces, std::optional<Rgb> light);

// renderer.cpp
int survivors_among(int paths, DeviceSpan<const int> counts, Memory memory);
MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup);
double bytes_for(const Scene& scene, const Job& job, Backend backend);
double rays_in(const Job& job);

// experiments.cpp
std::vector<Experiment> experiments();

}  // namespace rb::pathtrace
