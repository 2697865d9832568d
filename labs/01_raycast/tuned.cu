// Further reading: the whole lab on the ray engine in common/engines/ray/.
//
// Beams find the camera rays' hits, and one kernel does all that follows. The tasks pass rays and
// surfaces through global memory. Here they stay in registers, and only what is shown is stored.
#include <array>

#include "common/engines/ray/cast_beams.h"
#include "common/engines/ray/shade.cuh"
#include "common/scene/pinhole.h"
#include "labs/01_raycast/backends.h"
#include "labs/01_raycast/device_renderer.h"

namespace rb::raycast {
namespace {

// One kernel is compiled for each last stage, so that none holds registers for work it skips.
template <Stage last>
__global__ void fused_kernel(DeviceScene scene, Pinhole camera, ImageSize size, int top, int rows,
                             bool has_hits, FrameOf<DeviceSpan> frame) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= rows) return;
    const int i = y * size.width + x;

    const vec2 film = film_point(size, x, top + y);
    const Ray ray = camera.ray_through(film);
    if constexpr (last == Stage::film) frame.film[i] = film;
    if constexpr (last == Stage::rays) frame.rays[i] = ray;
    if constexpr (last >= Stage::hits) {
        if (!has_hits) frame.hits[i] = trace_closest(scene.bvh, ray);
        const Hit hit = frame.hits[i];
        if constexpr (last == Stage::surfaces) frame.surfaces[i] = surface_at(scene, ray, hit);
        if constexpr (last == Stage::colors) {
            frame.colors[i] = shade(scene, surface_at(scene, ray, hit));
        }
    }
}

class Tuned final : public DeviceRenderer {
public:
    Tuned(TracedScene& traced, const Job& job)
        : DeviceRenderer(traced, job, Backend::tuned),
          has_beams_(job.settings.at("beams") == "on" && plan_.needs(Stage::hits)),
          block_(block_shape(job.settings.at("block"))) {}

    void render(int pass, StageTimer& stages) override {
        const Band band = begin(pass);
        scene_buffers_->move_lights(scene_.lights);
        if (has_beams_) stages.run("beams", [&] { launch_beams(band); });
        if (has_beams_ && plan_.last_stage == Stage::hits) return;
        stages.run("fused", [&] { launch_fused(band); });
    }

private:
    void launch_beams(Band band) {
        cast_beams(wide_bvh_, scene_.camera, plan_.size, band.first / plan_.size.width,
                   part_of(frame_, band).hits);
    }

    void launch_fused(Band band) {
        const std::array kernels{fused_kernel<Stage::film>, fused_kernel<Stage::rays>,
                                 fused_kernel<Stage::hits>, fused_kernel<Stage::surfaces>,
                                 fused_kernel<Stage::colors>};
        const auto kernel = kernels[static_cast<int>(plan_.last_stage)];
        const ImageSize size = plan_.size;
        const int rows = band.count / size.width;
        const dim3 grid(divide_up(size.width, block_.width), divide_up(rows, block_.height));
        kernel<<<grid, dim3(block_.width, block_.height)>>>(
            scene_buffers_->view(), Pinhole(scene_.camera, size.aspect()), size,
            band.first / size.width, rows, has_beams_, part_of(frame_, band));
    }

    bool has_beams_;
    ImageSize block_;
    WideBvh wide_bvh_ = has_beams_ ? scene_buffers_->wide_tree() : WideBvh{};
};

}  // namespace

std::unique_ptr<Renderer> make_tuned(TracedScene& traced, const Job& job) {
    return std::make_unique<Tuned>(traced, job);
}

}  // namespace rb::raycast
