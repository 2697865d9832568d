// What `--show` can show, and the picture, counters and pixel values that a frame gives.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "common/image/false_color.h"
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

Image as_photograph(const Image& light, const SettingValues& values) {
    const auto settings = parse_settings<Settings>(declared_settings(), values);
    return tone_mapped(light, settings.exposure, settings.tone);
}

double mean_of(const Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                           [](double sum, vec3 pixel) { return sum + brightness(pixel); }) /
           image.size.pixel_count();
}

std::vector<Counter> counters_of(const Settings& settings, const Progress& progress,
                                 DeviceSpan<const Tally> tallies, const Image& image) {
    const auto total = [&](float Tally::* count) {
        double sum = 0;
        for (const Tally& tally : tallies) {
            sum += tally.*count;
        }
        return sum;
    };
    const int camera_samples =
        settings.has_cache ? std::min(settings.cache_slots, progress.samples) : progress.samples;
    return {
        {"samples", 1.0 * progress.samples},
        {"camera_samples", 1.0 * camera_samples},
        {"path_threads", progress.threads},
        {"live_paths", total(&Tally::segments)},
        {"rays_traced", total(&Tally::segments) - progress.cached_hits},
        {"shadow_rays", total(&Tally::shadow_rays)},
        {"nodes_visited", total(&Tally::nodes_visited)},
        {"primitives_tested", total(&Tally::primitives_tested)},
        {"material_runs_per_warp", total(&Tally::material_runs) / std::max(progress.warps, 1.0)},
        {"mean_pixel", mean_of(image)}};
}

}  // namespace

// In the order of Show.
std::vector<View> views() {
    return {
        {.name = "color",
         .help = "the radiance, tone mapped",
         .display = nullptr,
         .display_with = as_photograph},
        {"depth", "distance from the eye, through each pixel's centre", as_depths},
        {"normal", "the normal of what the camera sees (task 1)", as_directions},
        {"albedo", "its colour, unlit", as_light},
        {"length", "a heat map of the rays in a path", as_counts},
        {"nodes", "a heat map of the BVH nodes and marching steps of a path", as_counts, false}};
}

Show show_of(const std::string& view) {
    const std::vector<View> all = views();
    return static_cast<Show>(std::ranges::find(all, view, &View::name) - all.begin());
}

Output output_of(const Settings& settings, const Progress& progress, DeviceSpan<const Rgb> picture,
                 DeviceSpan<const Tally> tallies) {
    const auto samples = static_cast<float>(progress.samples);
    const auto pixel = [&](int i) {
        if (settings.show == Show::length) return vec3(tallies[i].segments / samples);
        if (settings.show == Show::nodes) return vec3(tallies[i].nodes_visited / samples);
        return picture[i];
    };
    Image image = filled_image(settings.size, vec3(0));
    for (int i = 0; i < picture.size(); ++i) {
        image.pixels[i] = pixel(i);
    }
    std::vector<Counter> counters = counters_of(settings, progress, tallies, image);
    return {std::move(image),
            std::move(counters),
            {.rays = progress.samples, .is_noisy = settings.show != Show::depth}};
}

std::vector<PixelValue> values_of(const std::vector<Snapshot>& bounces, std::optional<Rgb> light) {
    std::vector<PixelValue> values;
    const auto add = [&](const std::string& stage, const char* name, vec3 value) {
        values.push_back({stage, name, {value.x, value.y, value.z}});
    };
    for (int bounce = 0; const auto& [path, hit, surface, light_before] : bounces) {
        if (!path.is_alive()) break;
        const std::string stage = fmt::format("sample 0, bounce {}", bounce++);
        add(stage, "origin", path.origin);
        add(stage, "direction", path.direction);
        add(stage, "throughput", path.throughput);
        values.push_back({stage, "density", {path.density}});
        values.push_back({stage, "distance", {hit.distance}});
        values.push_back({stage, "primitive", {1.0 * hit.primitive}});
        add(stage, "normal", surface.normal);
        add(stage, "color", surface.color);
        add(stage, "emission", surface.emission);
        add(stage, "light before", light_before);
    }
    if (light) add("sample 0", "light", *light);
    return values;
}

}  // namespace rb::pathtrace
