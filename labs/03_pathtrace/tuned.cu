// Further reading: the whole lab as one kernel, which is in common/engines/path/path_tracer.cu.
//
// The tasks pass paths, hits and surfaces through global memory at every bounce, and compact them there.
// The engine keeps them in registers, and each warp fills its own gaps.
#include "common/engines/path/follow_path.h"
#include "common/engines/path/path_tracer.h"
#include "common/engines/ray/trace.cuh"
#include "labs/03_pathtrace/backends.h"
#include "labs/03_pathtrace/path_renderer.h"

namespace rb::pathtrace {
namespace {

constexpr int block = 128;

// For the views that need no bounce.
__global__ void first_hits_kernel(DeviceScene scene, PathJob job, Show show) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= job.picture.size()) return;

    const unsigned pixel = job.first_pixel + i;
    for (unsigned sample = job.first_sample; sample < job.first_sample + job.samples; ++sample) {
        const Path path =
            camera_path(job.camera, {job.seed, pixel, sample % job.camera_samples, 0});
        Interaction surface = next_interaction(scene, path.ray(), job.tallies[i]);
        if (surface.is_hit) paint_pattern(scene.materials[surface.material].texture, surface);
        job.picture[i] =
            running_mean(job.picture[i], sample, first_hit_value(show, path.origin, surface));
    }
}

class Tuned final : public PathRenderer {
public:
    Tuned(TracedScene& traced, const Job& job)
        : PathRenderer(traced.scene(), Plan(traced.scene(), job, Backend::tuned)),
          buffers_(traced.on_device()) {
        mean_.fill_with_zeros();
    }

    void read_back() override {
        picture_ = mean_.download();
        tallies_ = counts_.download();
    }

    std::vector<PixelValue> values_at(int x, int y) override {
        DeviceBuffer<Rgb> light(1);
        DeviceBuffer<Tally> tally(1);
        launch({y * plan_.size.width + x, 1}, {0, 1}, light, tally);
        return {light_value(light.download().front())};
    }

private:
    void begin_picture() override {
        buffers_->move_lights(scene_.lights);
        counts_.fill_with_zeros();
    }

    void render_band(Band band, Samples samples, StageTimer& stages) override {
        stages.run("fused", [&] {
            launch(band, samples, mean_.part(band.first, band.count),
                   counts_.part(band.first, band.count));
        });
        launched_.threads += band.count;
    }

    void launch(Band band, Samples samples, DeviceSpan<Rgb> picture, DeviceSpan<Tally> tallies) {
        // It keeps no cache, but repeats camera rays as one would.
        const unsigned camera_samples = plan_.cache_slots > 0 ? plan_.cache_slots : plan_.samples;
        const PathJob job{.camera = camera_,
                          .rules = plan_.rules,
                          .seed = plan_.seed,
                          .first_sample = samples.first,
                          .samples = samples.end - samples.first,
                          .camera_samples = camera_samples,
                          .first_pixel = band.first,
                          .picture = picture,
                          .tallies = tallies};
        const DeviceScene scene = buffers_->view();
        if (!is_of_first_hit(plan_.show)) return trace_paths(scene, bvh_, plan_.has_patterns, job);
        first_hits_kernel<<<divide_up(band.count, block), block>>>(scene, job, plan_.show);
    }

    std::shared_ptr<SceneBuffers> buffers_;
    WideBvh bvh_ = buffers_->wide_tree();
    DeviceBuffer<Rgb> mean_{plan_.size.pixel_count()};
    DeviceBuffer<Tally> counts_{mean_.size()};
};

}  // namespace

std::unique_ptr<Renderer> make_tuned(TracedScene& traced, const Job& job) {
    return std::make_unique<Tuned>(traced, job);
}

}  // namespace rb::pathtrace
