// Owns a job's buffers, renders them a band at a time on any back end, and reads them back.
#include "common/device/arena.h"
#include "common/device/host_copies.h"
#include "common/engines/ray/traced_scene.h"
#include "common/scene/readers/load_scene.h"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

Bands bands_of(const Scene& scene, const Job& job, Backend backend) {
    const Settings settings = settings_of(job, backend);
    const auto primitives = static_cast<double>(scene.triangles.size() + scene.spheres.size());
    const double rays =
        settings.shown == Result::colors ? 1 + static_cast<double>(scene.lights.size()) : 1;
    const bool tests_all = settings.accel != Accel::bvh && settings.shown >= Result::hits;
    return {job, backend, rays * (tests_all ? primitives + 1 : tests_per_bvh_ray)};
}

Frame allocate_frame(Arena& arena, const Settings& settings, Backend backend, const Bands& bands) {
    const auto length_of = [&](Result result) {
        // The tuned kernel keeps only what is shown, and the hits for the counters.
        const bool is_kept =
            backend != Backend::tuned || result == settings.shown || result == Result::hits;
        return result <= settings.shown && is_kept ? settings.size.pixel_count() : 0;
    };
    const bool has_shadow_rays = backend == Backend::gpu && settings.shown == Result::colors;
    const int shadow_rays = has_shadow_rays ? bands[0].count : 0;
    return {.film = arena.allocate<vec2>(length_of(Result::film)),
            .rays = arena.allocate<Ray>(length_of(Result::rays)),
            .hits = arena.allocate<Hit>(length_of(Result::hits)),
            .surfaces = arena.allocate<Surface>(length_of(Result::surfaces)),
            .colors = arena.allocate<Rgb>(length_of(Result::colors)),
            .shadow_rays = arena.allocate<Ray>(shadow_rays),
            .blockers = arena.allocate<Hit>(shadow_rays)};
}

class RayCaster final : public Renderer {
public:
    RayCaster(TracedScene& traced, const Job& job, const Stages& stages)
        : stages_(stages),
          view_(job.view),
          settings_(settings_of(job, stages.backend())),
          scene_(traced.scene()),
          scene_buffers_(traced.in(stages.memory())),
          wide_tree_(settings_.beams ? scene_buffers_->wide_tree() : WideBvh{}),
          bands_(bands_of(scene_, job, stages.backend())),
          buffers_(stages.memory()),
          frame_(allocate_frame(buffers_, settings_, stages.backend(), bands_)),
          copies_(stages.memory()) {}

    Passes passes() const override { return {bands_.count()}; }

    void render(int pass, StageTimer& timer) override {
        const Band band = bands_[pass];
        pixels_done_ = band.first + band.count;
        scene_buffers_->move_lights(scene_.lights);
        const World world{scene_buffers_->view(), scene_.camera, {scene_.ambient, scene_.lights}};

        Stages run = stages_.timed_by(timer);
        if (run.backend() == Backend::tuned) {
            return render_tuned(run, settings_, world, wide_tree_, frame_, band);
        }
        render_band(run, settings_, world, frame_, band);
    }

    // The buffer that is shown, and the hits for the counters.
    void read_back() override {
        const Frame done = frame_.part({0, pixels_done_});
        copies_.clear();
        if (settings_.shown == Result::film) on_host_.film = copies_.of(done.film);
        if (settings_.shown == Result::rays) on_host_.rays = copies_.of(done.rays);
        if (settings_.shown >= Result::hits) on_host_.hits = copies_.of(done.hits);
        if (settings_.shown == Result::surfaces) on_host_.surfaces = copies_.of(done.surfaces);
        if (settings_.shown == Result::colors) on_host_.colors = copies_.of(done.colors);
    }

    Output output() const override {
        return output_of(view_, settings_.size, on_host_, pixels_done_);
    }

    std::vector<PixelValue> values_at(int x, int y) override {
        const Frame pixel = frame_.part({y * settings_.size.width + x, 1});
        HostCopies copies(stages_.memory());
        return values_of({copies.of(pixel.film),
                          copies.of(pixel.rays),
                          copies.of(pixel.hits),
                          copies.of(pixel.surfaces),
                          copies.of(pixel.colors),
                          {},
                          {}});
    }

private:
    Stages stages_;
    std::string view_;
    Settings settings_;
    const Scene& scene_;
    std::shared_ptr<SceneBuffers> scene_buffers_;
    WideBvh wide_tree_;
    Bands bands_;
    Arena buffers_;
    Frame frame_;
    int pixels_done_ = 0;

    HostCopies copies_;
    Frame on_host_;
};

}  // namespace

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    require_pinhole(scene.camera, 1);
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);
    return [traced](const Job& job, const Stages& stages) {
        return std::make_unique<RayCaster>(*traced, job, stages);
    };
}

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    Arena arena = Arena::dry_run();
    allocate_frame(arena, settings_of(job, backend), backend, bands_of(scene, job, backend));
    return arena.bytes();
}

// With a few shadow rays.
double rays_in(const Job& job) {
    return 4.0 * job.size.pixel_count();
}

}  // namespace rb::raycast
