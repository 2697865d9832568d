// Owns a job's buffers, renders them a pass at a time on any back end, and reads them back. A pass is
// one sample of one band, or on the tuned back end several samples.
#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "common/device/arena.h"
#include "common/device/host_copies.h"
#include "common/engines/ray/traced_scene.h"
#include "common/system/errors.h"
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

// The cost of a pixel is estimated as if every path had the maximum depth, and met every field.
Bands bands_of(const Scene& scene, const Job& job, const Settings& settings, Backend backend) {
    constexpr double tests_for_a_step = 20;  // sphere tracing evaluates a field about this often
    double per_ray = settings.accel == Accel::bvh
                         ? tests_per_bvh_ray
                         : static_cast<double>(1 + scene.triangles.size() + scene.spheres.size());
    for (const Field& field : scene.fields) {
        per_ray += tests_for_a_step * field.step_count * field.steepness;
    }
    // A pass of the tuned back end is a single launch, so it must be shorter.
    return {backend == Backend::tuned ? in_short_passes(job, 100) : in_short_passes(job), backend,
            per_ray * settings.max_depth * (settings.samples_lights ? 2 : 1)};
}

Frame allocate_frame(Arena& arena, const Settings& settings, Backend backend, const Bands& bands) {
    const int pixels = settings.size.pixel_count();
    Frame frame;
    frame.picture = arena.allocate<Rgb>(pixels);
    frame.tallies = arena.allocate<Tally>(pixels);
    if (backend == Backend::tuned) return frame;

    const int paths = bands[0].count;
    frame.paths = arena.allocate<Path>(paths);
    frame.hits = arena.allocate<Hit>(paths);
    frame.surfaces = arena.allocate<Interaction>(paths);
    frame.spare = {arena.allocate<Path>(paths), arena.allocate<Hit>(paths)};
    frame.keys = arena.allocate<int>(paths);
    frame.places = arena.allocate<int>(paths + 1);
    frame.order = frame.places;  // sorting and compaction never need it at the same time
    frame.scratch = arena.allocate<int>(scan_scratch_size(paths + 1));
    if (settings.shade == Shade::challenge) {
        frame.survivors = arena.allocate<Path>(paths);
        frame.survivor_count = arena.allocate<int>(1);
        frame.queues = {arena.allocate<int>(QueueMemory::queues),
                        arena.allocate<int>(QueueMemory::queues * paths)};
    }
    frame.light = arena.allocate<Rgb>(pixels);
    frame.cache = arena.allocate<Hit>(pixels * settings.cache_slots);
    return frame;
}

class PathTracer final : public Renderer {
public:
    PathTracer(TracedScene& traced, const Job& job, const Stages& stages)
        : stages_(stages),
          scene_(traced.scene()),
          settings_(settings_of(scene_, job, stages.backend())),
          camera_(camera_of(scene_, settings_)),
          scene_buffers_(traced.in(stages.memory())),
          wide_tree_(is_tuned() ? scene_buffers_->wide_tree() : WideBvh{}),
          bands_(bands_of(scene_, job, settings_, stages.backend())),
          samples_in_a_pass_(is_tuned() && !job.is_live ? bands_.pictures_in_a_pass() : 1),
          buffers_(stages.memory()),
          copies_(stages.memory()) {
        if (settings_.samples > std::numeric_limits<int>::max() / bands_.count()) {
            throw InputError("--spp {} would take years at this size", settings_.samples);
        }
        frame_ = allocate_frame(buffers_, settings_, stages.backend(), bands_);
        fill_with_zeros(frame_.picture, stages.memory());
        if (!is_tuned()) fill_with_zeros(frame_.light, stages.memory());
    }

    Passes passes() const override {
        return {.count = divide_up(settings_.samples, samples_in_a_pass_) * bands_.count(),
                .accumulate = true,
                .per_round = bands_.count(),
                .counted_by = "spp"};
    }

    void render(int pass, StageTimer& timer) override {
        if (pass == 0) begin_picture();
        const int sample = pass / bands_.count() * samples_in_a_pass_;
        progress_.samples = std::min(sample + samples_in_a_pass_, settings_.samples);
        Frame frame = frame_for(bands_[pass % bands_.count()]);
        const auto [first_pixel, pixels] = frame.band;

        Stages run = stages_.timed_by(timer);
        if (is_tuned()) {
            progress_.threads += pixels;
            return render_tuned(run, settings_, world(), wide_tree_, sample,
                                progress_.samples - sample, first_pixel,
                                frame.in_band(frame.picture), frame.in_band(frame.tallies));
        }
        const int slots = settings_.cache_slots;
        frame.cache = frame.cache.part(first_pixel * slots, pixels * slots);
        frame.notes = &notes_.try_emplace(first_pixel, CacheNotes{slots}).first->second;
        frame.observe = [this](const Frame& now) { count_threads(now); };
        render_sample(run, settings_, world(), sample, std::move(frame));
    }

    void read_back() override {
        copies_.clear();
        picture_on_host_ = copies_.of(frame_.picture);
        tallies_on_host_ = copies_.of(frame_.tallies);
    }

    Output output() const override {
        return output_of(settings_, progress_, picture_on_host_, tallies_on_host_);
    }

    // Traces the pixel's first sample again, and leaves the picture and the tallies as they are.
    std::vector<PixelValue> values_at(int x, int y) override {
        const int pixel = y * settings_.size.width + x;
        return is_tuned() ? replay_tuned(pixel) : replay(pixel);
    }

private:
    bool is_tuned() const { return stages_.backend() == Backend::tuned; }

    World world() const {
        DeviceScene scene = scene_buffers_->view();
        scene.blends = !is_of_first_hit(settings_.show);  // a mean of two depths is not a depth
        return {scene, camera_};
    }

    Frame frame_for(Band band) const {
        Frame frame = frame_;
        frame.band = band;
        frame.shrink_to(band.count);
        return frame;
    }

    void begin_picture() {
        scene_buffers_->move_lights(scene_.lights);
        fill_with_zeros(frame_.tallies, stages_.memory());
        progress_ = {};

        // If the camera has moved, task 8 must invalidate the cache. If not, the picture is being
        // rendered again to time it, and that time must include filling the cache.
        const PathCamera camera = camera_of(scene_, settings_);
        if (camera == camera_) notes_.clear();
        camera_ = camera;
    }

    void count_threads(const Frame& frame) {
        progress_.threads += frame.paths.size();
        progress_.warps += divide_up(frame.paths.size(), 32);
        if (frame.hits_are_cached) progress_.cached_hits += frame.paths.size();
    }

    std::vector<PixelValue> replay(int pixel) {
        const auto read = [&](auto span, int i) {
            return download(span.part(i, 1), stages_.memory()).front();
        };
        std::vector<Snapshot> bounces;
        Frame frame = frame_for({pixel, 1});
        frame.tallies = {};
        frame.cache = {};
        frame.observe = [&](const Frame& now) {
            if (settings_.shade == Shade::challenge) {  // which need not store its surfaces
                stages_(look_up, world().scene, settings_.rules(), {}, now.queue(), false,
                        now.surfaces, {});
            }
            bounces.push_back({read(now.paths, 0), read(now.hits, 0), read(now.surfaces, 0),
                               read(now.light, pixel)});
        };
        follow_paths(stages_, settings_, world(), {settings_.seed, 0, 0}, frame);

        std::optional<Rgb> light;
        if (!is_of_first_hit(settings_.show)) light = read(frame.light, pixel);
        fill_with_zeros(frame.light, stages_.memory());
        return values_of(bounces, light);
    }

    // The tuned kernel keeps a path's bounces in registers, so only its result can be shown.
    std::vector<PixelValue> replay_tuned(int pixel) {
        DeviceBuffer<Rgb> light(1);
        DeviceBuffer<Tally> tally(1);
        render_tuned(stages_, settings_, world(), wide_tree_, 0, 1, pixel, light, tally);
        return values_of({}, light.download().front());
    }

    Stages stages_;
    const Scene& scene_;
    Settings settings_;
    PathCamera camera_;
    std::shared_ptr<SceneBuffers> scene_buffers_;
    WideBvh wide_tree_;
    Bands bands_;
    int samples_in_a_pass_;

    Arena buffers_;
    Frame frame_;
    std::map<int, CacheNotes> notes_;  // of each band, by its first pixel
    Progress progress_;

    HostCopies copies_;
    DeviceSpan<const Rgb> picture_on_host_;
    DeviceSpan<const Tally> tallies_on_host_;
};

void warn_of_lost_lights(const Scene& scene, const Job& job) {
    const auto flags = parse_settings<Settings>(declared_settings(), job.settings);
    const bool has_lamps = !scene.lights.empty() || !scene.spots.empty();
    if (!has_lamps || flags.samples_lights || show_of(job.view) != Show::color) return;
    warn_once(
        "no path hits a point light by chance, so with --no-light-sampling they give no light");
}

}  // namespace

// Tasks 6 and 10 leave the number of live paths in the last element of `counts`.
int survivors_among(int paths, DeviceSpan<const int> counts, Memory memory) {
    const int alive = download(counts.part(counts.size() - 1, 1), memory).front();
    if (alive < 0 || alive > paths) {
        throw std::runtime_error(fmt::format("task {} says that {} of {} paths are alive",
                                             counts.size() > 1 ? "3.6" : "3.10", alive, paths));
    }
    return alive;
}

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);
    return [traced](const Job& job, const Stages& stages) {
        warn_of_lost_lights(traced->scene(), job);
        return std::make_unique<PathTracer>(*traced, job, stages);
    };
}

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    const Settings settings = settings_of(scene, job, backend);
    Arena arena = Arena::dry_run();
    allocate_frame(arena, settings, backend, bands_of(scene, job, settings, backend));
    return arena.bytes();
}

// Most paths end after a few bounces.
double rays_in(const Job& job) {
    const int samples = parse_settings<Settings>(declared_settings(), job.settings).samples;
    return 5.0 * samples * job.size.pixel_count();
}

}  // namespace rb::pathtrace
