// Owns a job's buffers, renders them on any back end, and reads them back.
#include "common/device/host_copies.h"
#include "common/device/shared_upload.h"
#include "common/engines/raster/model_buffers.h"
#include "common/scene/readers/load_scene.h"
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {
namespace {

Frame allocate_frame(Arena& arena, Memory memory, const Scene& scene, const Settings& settings,
                     Backend backend) {
    // The tuned back end stores nothing between its stages but the depth buffer.
    const Models& models = scene.models;
    const bool stores_all = backend != Backend::tuned;
    const int objects = stores_all ? static_cast<int>(models.model_matrices.size()) : 0;
    const int vertices = stores_all ? static_cast<int>(models.positions.size()) : 0;
    const int pixels = settings.size.pixel_count();
    const int fragments = stores_all && settings.needs_fragments() ? pixels : 0;
    return {.size = settings.size,
            .memory = memory,
            .normal_matrices = arena.allocate<mat3>(objects),
            .clip_positions = arena.allocate<vec4>(vertices),
            .varyings = arena.allocate<Varyings>(vertices),
            .keys = arena.allocate<Key>(pixels),
            .layers = arena.allocate<int>(settings.show == Show::overdraw ? pixels : 0),
            .pixels = arena.allocate<Varyings>(fragments),
            .fragments = arena.allocate<Fragment>(fragments),
            .picture = arena.allocate<vec3>(settings.has_picture() ? pixels : 0),
            .details = arena.allocate<PixelDetails>(scene.is_detailed() ? pixels : 0),
            .fragments_shaded =
                arena.allocate<unsigned long long>(settings.method == Method::in_order ? 1 : 0)};
}

class RasterRenderer final : public Renderer {
public:
    RasterRenderer(const Scene& scene, std::shared_ptr<ModelBuffers> scene_buffers, const Job& job,
                   const Stages& stages)
        : stages_(stages),
          settings_(settings_of(job, stages.backend())),
          is_live_(job.is_live),
          scene_(scene),
          scene_buffers_(std::move(scene_buffers)),
          buffers_(stages.memory()),
          frame_(allocate_frame(buffers_, stages.memory(), scene, settings_, stages.backend())),
          copies_(stages.memory()) {
        const DeviceModels models = scene_buffers_->models();
        if (scene.is_detailed()) {
            alpha_tester_ = std::make_unique<AlphaTester>(scene, models, frame_.memory);
        }
        if (stages.backend() == Backend::tuned) {
            tuned_ = allocate_tuned(scene, models, settings_);
        } else {
            triangles_ = std::make_unique<TriangleList>(models.faces.size(), frame_.memory);
            tiles_ = std::make_unique<TileLists>(tile_grid(job.size).pixel_count(), frame_.memory);
        }
    }

    Passes passes() const override { return {}; }

    void render(int /*pass*/, StageTimer& timer) override {
        frustum_ = frustum_of(scene_, settings_);
        const World world{scene_buffers_->models(), frustum_, scene_buffers_->shading(),
                          scene_buffers_->contents(), alpha_tester_.get()};

        Stages run = stages_.timed_by(timer);
        if (tuned_) return render_tuned(run, settings_, world, frame_, *tuned_);
        render_frame(run, settings_, world, frame_, *triangles_, *tiles_);
    }

    void read_back() override {
        copies_.clear();
        on_host_.keys = copies_.of(frame_.keys);
        on_host_.layers = copies_.of(frame_.layers);
        on_host_.picture = copies_.of(frame_.picture);
        on_host_.fragments_shaded = copies_.of(frame_.fragments_shaded);
    }

    Output output() const override {
        Output output = output_of(settings_, frustum_, on_host_);
        // Counting needs a copy of every triangle, which would slow a window down.
        if (triangles_ && !is_live_ && settings_.show != Show::vertices) {
            count_work(output, download(triangles_->all(), frame_.memory), tiles_->host_starts());
        }
        return output;
    }

    std::vector<PixelValue> values_at(int x, int y) override {
        return values_of(settings_.show, scene_.models, frame_, y * settings_.size.width + x);
    }

private:
    Stages stages_;
    Settings settings_;
    bool is_live_;
    const Scene& scene_;
    std::shared_ptr<ModelBuffers> scene_buffers_;
    Arena buffers_;
    Frame frame_;
    Frustum frustum_{};  // of the latest picture

    // The pipeline has the first two, and the tuned back end has the third.
    std::unique_ptr<TriangleList> triangles_;
    std::unique_ptr<TileLists> tiles_;
    std::shared_ptr<TunedBuffers> tuned_;

    std::unique_ptr<AlphaTester> alpha_tester_;

    HostCopies copies_;
    Frame on_host_{};
};

}  // namespace

MakeRenderer prepare(const Scene& scene, BvhBuilder /*builder*/, StageTimer& /*setup*/) {
    require_pinhole(scene.camera, 4);
    return [&scene, upload = SharedUpload<ModelBuffers>()](const Job& job,
                                                           const Stages& stages) mutable {
        return std::make_unique<RasterRenderer>(scene, upload.in(stages.memory(), scene), job,
                                                stages);
    };
}

double bytes_for(const Scene& scene, const Job& job, Backend backend) {
    Arena arena = Arena::dry_run();
    allocate_frame(arena, Memory::host, scene, settings_of(job, backend), backend);
    return arena.bytes();
}

}  // namespace rb::rasterizer
