// Further reading: the whole lab, as fast as we can make it.
//
// Beams (cast_beams.cu) find the camera rays' hits, and one kernel does all that follows. The tasks pass rays and
// surfaces through global memory. Here they stay in registers, and only what is shown is stored.
#include <array>

#include "common/engines/ray/detailed_light.h"
#include "common/engines/ray/shade.cuh"
#include "common/scene/pinhole.h"
#include "labs/01_raycast/support/cast_beams.h"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

// One kernel is compiled for each last stage, so that none holds registers for work it skips.
template <Result last>
__global__ void fused_kernel(DeviceScene scene, Pinhole camera, ImageSize size, int top, int rows,
                             bool has_hits, Frame frame) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= rows) return;
    const int i = y * size.width + x;

    const vec2 film = film_point(size, x, top + y);
    const Ray ray = camera.ray_through(film);
    if constexpr (last == Result::film) frame.film[i] = film;
    if constexpr (last == Result::rays) frame.rays[i] = ray;
    if constexpr (last >= Result::hits) {
        if (!has_hits) frame.hits[i] = trace_closest(scene.bvh, ray);
        const Hit hit = frame.hits[i];
        if constexpr (last == Result::surfaces) frame.surfaces[i] = surface_at(scene, ray, hit);
        if constexpr (last == Result::colors) {
            frame.colors[i] = shade(scene, surface_at(scene, ray, hit));
        }
    }
}

// The same for a detailed scene, in which a ray may go on past its closest hit.
__global__ void detailed_kernel(DeviceScene scene, Pinhole camera, ImageSize size, int top,
                                int rows, bool has_hits, Frame frame) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= rows) return;
    const int i = y * size.width + x;

    const Ray ray = camera.ray_through(film_point(size, x, top + y));
    const Hit hit =
        see_through(scene, ray, has_hits ? frame.hits[i] : trace_closest(scene.bvh, ray));
    frame.hits[i] = hit;
    if (!frame.surfaces.empty()) frame.surfaces[i] = detailed_surface(scene, ray, hit);
    if (!frame.colors.empty()) {
        frame.colors[i] = detailed_color(scene, detailed_surface(scene, ray, hit));
    }
}

void launch_fused(const Settings& settings, const World& world, const Frame& part, int top,
                  int rows) {
    const std::array kernels{fused_kernel<Result::film>, fused_kernel<Result::rays>,
                             fused_kernel<Result::hits>, fused_kernel<Result::surfaces>,
                             fused_kernel<Result::colors>};
    const bool is_detailed = world.scene.is_detailed() && settings.shown >= Result::hits;
    const auto kernel = is_detailed ? detailed_kernel : kernels[static_cast<int>(settings.shown)];
    const ImageSize size = settings.size;
    const ImageSize block = settings.block;
    const dim3 grid(divide_up(size.width, block.width), divide_up(rows, block.height));
    kernel<<<grid, dim3(block.width, block.height)>>>(
        world.scene, Pinhole(world.camera, size.aspect()), size, top, rows, settings.beams, part);
}

}  // namespace

void render_tuned(Stages& run, const Settings& settings, const World& world, WideBvh tree,
                  const Frame& frame, Band band) {
    const Frame part = frame.part(band);
    const int top = band.first / settings.size.width;
    const int rows = band.count / settings.size.width;
    if (settings.beams) {
        run.as("beams", [&] { cast_beams(tree, world.camera, settings.size, top, part.hits); });
        if (settings.shown == Result::hits && !world.scene.is_detailed()) return;
    }
    run.as("fused", [&] { launch_fused(settings, world, part, top, rows); });
}

}  // namespace rb::raycast
