// What `--show` can show, and the picture, counters and pixel values that the passes give.
#include <numeric>

#include "common/app/pixel_values.h"
#include "common/image/false_color.h"
#include "common/image/tone.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

Image as_photograph(const Image& light, const SettingValues& values) {
    const auto settings = parse_settings<Settings>(declared_settings(), values);
    return tone_mapped(light, settings.exposure, Tone::soft);
}

// A photon of average power is a middle grey, so that one that is too strong also stands out.
Image as_dots(const Image& powers) {
    return tone_mapped(powers, -1, Tone::soft);
}

template <class Item, class Value>
double sum_of(const std::vector<Item>& items, Value value) {
    return std::accumulate(items.begin(), items.end(), 0.0, [&](double sum, const Item& item) {
        return sum + std::invoke(value, item);
    });
}

std::vector<Counter> counters_of(const Settings& settings, const Shot& shot,
                                 const Results& results) {
    const auto per_pixel = [&](auto value) {
        return sum_of(results.records, value) / settings.size.pixel_count();
    };
    const auto per_pass = [&](float Cost::* part) {
        return per_pixel([&](const Record& record) { return record.cost.*part; }) / results.passes;
    };
    std::vector<Counter> counters{{"passes", 1.0 * results.passes}};
    const auto add = [&](bool applies, const std::vector<Counter>& more) {
        if (applies) counters.insert(counters.end(), more.begin(), more.end());
    };
    add(settings.emits(), {{"photons_emitted", 1.0 * settings.photons}});
    add(settings.stores(), {{"photons_stored", 1.0 * results.stored},
                            {"photon_rays", sum_of(results.beam_costs, &Cost::rays)},
                            {"photon_bytes", sizeof(Photon)},
                            {"store_bytes", 1.0 * results.room * sizeof(Photon)},
                            {"second_tries", 1.0 * results.second_tries}});
    add(settings.has_map(), {{"radius", shot.radius}});
    add(settings.is_progressive(), {{"largest_last_radius", results.last_radius}});
    add(shows_paths(settings.show), {{"rays_per_pixel", per_pass(&Cost::rays)}});
    add(settings.gathers(),
        {{"photons_tested_per_pixel", per_pass(&Cost::photon_tests)},
         {"photons_found_per_pixel", per_pixel(&Record::found) / results.passes}});
    add(true, {{"mean_pixel", per_pixel([](const Record& r) { return brightness(r.mean); })}});
    return counters;
}

}  // namespace

const std::vector<std::pair<View, Show>>& views() {
    static const std::vector<std::pair<View, Show>> all{
        {{.name = "color", .help = "the light", .display = nullptr, .display_with = as_photograph},
         Show::color},
        {{"depth", "distance from the eye, through each pixel's centre", as_depths}, Show::depth},
        {{"normal", "the normal of what the camera sees", as_directions}, Show::normal},
        {{"boxes", "each object's bounding box", as_light}, Show::boxes},
        {{"emitted", "where photons start, and what they hit first (task 1)", as_dots},
         Show::emitted},
        {{"photons", "the stored photons, in the colours of their power (task 2)", as_dots},
         Show::photons},
        {{"cells", "the grid's cells, brighter if their bucket has more photons (task 3)",
          as_light},
         Show::cells},
        {{"radius", "a heat map of the radius that each pixel last gathered from", as_counts},
         Show::radius},
        {{"photon-cost", "a heat map of the cost of a photon's path, drawn at its first hit",
          as_counts, false},
         Show::photon_cost},
        {{"pixel-cost", "a heat map of the cost of a pixel's camera path and gathering", as_counts,
          false},
         Show::pixel_cost}};
    return all;
}

// The noise is correlated: one photon affects all pixels of a disc, at each of its few bounces.
Output output_of(const Settings& settings, const Shot& shot, const Results& results) {
    constexpr float discs_per_photon = 3;
    const float disc_pixels = pi * shot.radius_in_pixels * shot.radius_in_pixels;
    return {
        image_of(settings.size, results.records, [](const Record& record) { return record.mean; }),
        counters_of(settings, shot, results),
        {.rays = results.passes,
         .is_noisy = !shows_surfaces(settings.show),
         .correlated_pixels = settings.has_map() ? 1 + discs_per_photon * disc_pixels : 1}};
}

std::vector<PixelValue> values_of(const Settings& settings, int stored, const Pixels& pixel) {
    std::vector<PixelValue> values;
    if (settings.stores()) {
        values.push_back({"pass 0", "photons stored", numbers_of(stored), false});
    }
    if (const VisiblePoint& point = pixel.points[0]; settings.gathers() && point.is_found()) {
        values.insert(values.end(), {{"point", "position", numbers_of(point.surface.position)},
                                     {"point", "rays", numbers_of(point.rays)},
                                     {"point", "throughput", numbers_of(point.throughput)},
                                     {"disc", "radius", numbers_of(pixel.discs[0].radius)},
                                     {"disc", "open share", numbers_of(pixel.discs[0].open_share)},
                                     {"gather", "found", numbers_of(pixel.found[0])}});
    }
    if (!shows_dots(settings.show)) {
        values.push_back({"pixel", "value", numbers_of(pixel.light[0])});
    }
    return values;
}

}  // namespace rb::photon
