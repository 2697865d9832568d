#include "labs/01_raycast/device_renderer.h"

#include "labs/01_raycast/views.h"

namespace rb::raycast {

DeviceRenderer::DeviceRenderer(TracedScene& traced, const Job& job, Backend backend)
    : scene_(traced.scene()),
      scene_buffers_(traced.on_device()),
      plan_(scene_, job, backend),
      frame_(
          make_frame<DeviceBuffer>([&](Stage stage) { return plan_.stored_of(stage, backend); })) {}

Band DeviceRenderer::begin(int pass) {
    const Band band = plan_.bands[pass];
    pixels_done_ = band.first + band.count;
    return band;
}

// The last stage's buffer for the picture, and the hits for the counters.
void DeviceRenderer::read_back() {
    const FrameOf<DeviceSpan> done = part_of(frame_, {0, pixels_done_});
    const Stage last = plan_.last_stage;
    if (last == Stage::film) copy_.film = download(done.film);
    if (last == Stage::rays) copy_.rays = download(done.rays);
    if (last >= Stage::hits) copy_.hits = download(done.hits);
    if (last == Stage::surfaces) copy_.surfaces = download(done.surfaces);
    if (last == Stage::colors) copy_.colors = download(done.colors);
}

Output DeviceRenderer::output() const {
    return output_of(plan_.view, plan_.size, copy_, pixels_done_);
}

std::vector<PixelValue> DeviceRenderer::values_at(int x, int y) {
    const auto [film, rays, hits, surfaces, colors] =
        part_of(frame_, {y * plan_.size.width + x, 1});
    return values_of(
        {download(film), download(rays), download(hits), download(surfaces), download(colors)}, 0);
}

}  // namespace rb::raycast
