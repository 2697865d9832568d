// Given: each stage of wavefront.cpp on the device, where it is a task or one of given_kernels.cu.
#include <utility>

#include <fmt/format.h>

#include "common/system/text.h"
#include "labs/03_pathtrace/backends.h"
#include "labs/03_pathtrace/given_kernels.h"
#include "labs/03_pathtrace/wavefront.h"

namespace rb::pathtrace {
namespace {

struct QueueBuffers {
    explicit QueueBuffers(int size) : paths(size), hits(size) {}

    Queue first(int count) { return {paths.part(0, count), hits.part(0, count)}; }

    DeviceBuffer<Path> paths;
    DeviceBuffer<Hit> hits;
};

class Pipeline final : public Wavefront {
public:
    Pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks)
        : Wavefront(traced.scene(), Plan(traced.scene(), job, Backend::gpu)),
          buffers_(traced.on_device()),
          tasks_(tasks) {
        light_.fill_with_zeros();
        mean_.fill_with_zeros();
    }

    void read_back() override {
        picture_ = mean_.download();
        tallies_ = counts_.download();
    }

private:
    void start_paths(Wave camera_wave) override {
        tasks_.call("camera_paths", camera_paths, camera_, camera_wave, band_.first, paths());
    }

    void use_cache(CacheNotes& notes) override {
        tasks_.call("first_bounce", first_bounce, camera_, wave_.sample, *this, notes,
                    cache_.part(band_.first * notes.slots, count_ * notes.slots),
                    queue(Rays::paths).hits);
    }

    void hit_solids(Rays rays) override {
        const DeviceScene all = scene();
        if (plan_.accel == Accel::bvh) return hit_bvh(all.bvh, rays == Rays::shadows, queue(rays));
        tasks_.call("hit_meshes", hit_meshes, {all.meshes, all.triangles, all.spheres},
                    plan_.accel == Accel::box, queue(rays).paths, queue(rays).hits);
    }

    void hit_fields(Rays rays) override {
        const DeviceScene all = scene();
        tasks_.call("sphere_trace", sphere_trace,
                    {all.fields, all.field_steps, all.triangles.size() + all.spheres.size()},
                    queue(rays).paths, queue(rays).hits);
    }

    void sort_paths() override {
        tasks_.call("sort_by_material", sort_by_material, scene(), current_.first(count_),
                    keys_.part(0, count_), places_.part(0, count_), spare_.first(count_));
        std::swap(current_, spare_);
    }

    void look_up_surfaces(bool hits_are_new) override {
        look_up(scene(), queue(Rays::paths), hits_are_new, surfaces(), tallies());
    }

    void paint_surfaces() override {
        tasks_.call("paint_patterns", paint_patterns, scene().materials, surfaces());
    }

    void show_first_hits() override {
        accumulate_first_hits(plan_.show, wave_.sample, paths(), surfaces(), mean_);
    }

    void aim_at_lights() override {
        tasks_.call("sample_lights", sample_lights, scene(), wave_, paths(), surfaces(),
                    queue(Rays::shadows).paths);
    }

    void bounce_off_diffuse() override {
        tasks_.call("bounce_diffuse", bounce_diffuse, wave_, surfaces(), paths(), light_);
    }

    void bounce_off_specular() override {
        tasks_.call("bounce_specular", bounce_specular, wave_, plan_.rules.fresnel, surfaces(),
                    paths());
    }

    void bounce_off_rough() override { bounce_rough(wave_, surfaces(), paths()); }
    void add_unblocked_light() override { add_unblocked(queue(Rays::shadows), light_, tallies()); }
    void thin_out_paths() override { tasks_.call("roulette", roulette, wave_, paths()); }

    // The host needs the count for its next launch, so here it waits for the device.
    int compact_paths() override {
        std::swap(current_, spare_);
        const DeviceSpan<Path> before = spare_.paths.part(0, count_);
        if (plan_.compacts_with_thrust) return compact_with_thrust(before, paths());

        tasks_.call("compact", compact, before, places_.part(0, count_ + 1), scratch_, paths());
        const int alive = download(places_.part(count_, 1)).front();
        if (alive < 0 || alive > count_) {
            throw std::runtime_error(
                fmt::format("task 3.6 says that {} of {} paths are alive", alive, count_));
        }
        return alive;
    }

    void add_sample() override {
        tasks_.call("accumulate", accumulate, wave_.sample, light_.part(band_.first, band_.count),
                    mean_.part(band_.first, band_.count));
    }

    void clear_light() override { light_.fill_with_zeros(); }

    void prepare_buffers() override {
        buffers_->move_lights(scene_.lights);
        counts_.fill_with_zeros();
    }

    Snapshot snapshot() override {
        const auto one = [](auto& buffer, int i) { return download(buffer.part(i, 1)).front(); };
        return {one(current_.paths, 0), one(current_.hits, 0), one(surfaces_, 0),
                one(light_, band_.first)};
    }

    DeviceScene scene() const { return buffers_->view(); }
    Queue queue(Rays rays) { return (rays == Rays::paths ? current_ : spare_).first(count_); }
    DeviceSpan<Path> paths() { return queue(Rays::paths).paths; }
    DeviceSpan<Interaction> surfaces() { return surfaces_.part(0, count_); }
    DeviceSpan<Tally> tallies() { return counts_.part(0, is_replay() ? 0 : counts_.size()); }

    std::shared_ptr<SceneBuffers> buffers_;
    TaskRunner& tasks_;

    // For each path of a wave. Sorting and compaction copy into the spare, which at other times holds
    // the shadow rays.
    const int wave_size_ = plan_.bands[0].count;
    QueueBuffers current_{wave_size_};
    QueueBuffers spare_{wave_size_};
    DeviceBuffer<Interaction> surfaces_{wave_size_};
    DeviceBuffer<int> keys_{wave_size_};
    DeviceBuffer<int> places_{wave_size_ + 1};
    DeviceBuffer<int> scratch_{scan_scratch_size(places_.size())};

    // For each pixel.
    DeviceBuffer<Rgb> light_{plan_.size.pixel_count()};
    DeviceBuffer<Rgb> mean_{light_.size()};
    DeviceBuffer<Tally> counts_{light_.size()};
    DeviceBuffer<Hit> cache_{light_.size() * plan_.cache_slots};
};

}  // namespace

std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks) {
    return std::make_unique<Pipeline>(traced, job, tasks);
}

}  // namespace rb::pathtrace
