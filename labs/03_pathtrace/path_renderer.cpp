#include "labs/03_pathtrace/path_renderer.h"

#include <limits>
#include <numeric>

#include "common/system/errors.h"

namespace rb::pathtrace {
namespace {

double mean_of(const Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                           [](double sum, vec3 pixel) { return sum + brightness(pixel); }) /
           image.size.pixel_count();
}

}  // namespace

PathRenderer::PathRenderer(const Scene& scene, Plan plan)
    : scene_(scene), plan_(plan), camera_(plan_.camera_of(scene)) {
    if (plan_.samples > std::numeric_limits<int>::max() / plan_.bands.count()) {
        throw InputError("--spp {} would take years at this size", plan_.samples);
    }
}

Passes PathRenderer::passes() const {
    return {.count = divide_up(plan_.samples, plan_.samples_in_a_pass) * plan_.bands.count(),
            .accumulate = true,
            .per_round = plan_.bands.count(),
            .counted_by = "spp"};
}

void PathRenderer::render(int pass, StageTimer& stages) {
    if (pass == 0) {
        begin_picture();
        camera_ = plan_.camera_of(scene_);
        launched_ = {};
    }
    const int first = pass / plan_.bands.count() * plan_.samples_in_a_pass;
    samples_begun_ = std::min(first + plan_.samples_in_a_pass, plan_.samples);
    render_band(plan_.bands[pass % plan_.bands.count()],
                {static_cast<unsigned>(first), static_cast<unsigned>(samples_begun_)}, stages);
}

Output PathRenderer::output() const {
    const auto per_sample = [&](float Tally::* count) {
        return image_of(plan_.size, tallies_, [&](const Tally& tally) {
            return vec3(tally.*count / static_cast<float>(samples_begun_));
        });
    };
    Output output{{plan_.size, picture_},
                  counters(),
                  {.rays = samples_begun_, .is_noisy = plan_.show != Show::depth}};
    if (plan_.show == Show::length) output.image = per_sample(&Tally::segments);
    if (plan_.show == Show::nodes) output.image = per_sample(&Tally::nodes_visited);
    output.counters.push_back({"mean_pixel", mean_of(output.image)});
    return output;
}

std::vector<Counter> PathRenderer::counters() const {
    const auto total = [&](float Tally::* count) {
        return std::accumulate(tallies_.begin(), tallies_.end(), 0.0,
                               [&](double sum, const Tally& tally) { return sum + tally.*count; });
    };
    const int camera_samples =
        plan_.cache_slots > 0 ? std::min(plan_.cache_slots, samples_begun_) : samples_begun_;
    return {
        {"samples", 1.0 * samples_begun_},
        {"camera_samples", 1.0 * camera_samples},
        {"path_threads", launched_.threads},
        {"live_paths", total(&Tally::segments)},
        {"rays_traced", total(&Tally::segments) - launched_.cached_hits},
        {"shadow_rays", total(&Tally::shadow_rays)},
        {"nodes_visited", total(&Tally::nodes_visited)},
        {"primitives_tested", total(&Tally::primitives_tested)},
        {"material_runs_per_warp", total(&Tally::material_runs) / std::max(launched_.warps, 1.0)}};
}

PixelValue light_value(Rgb light) {
    return {"sample 0", "light", {light.r, light.g, light.b}};
}

}  // namespace rb::pathtrace
