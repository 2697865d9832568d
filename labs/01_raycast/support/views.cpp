// What `--show` can show, and the picture, counters and pixel values that a frame gives.
#include <algorithm>

#include "common/image/false_color.h"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

// The buffer that a view shows, and how an element of it becomes a pixel.
struct Source {
    Result shown;
    vec3 (*pixel)(const Frame& frame, int i);
};

// An unwritten hit has a NaN for its distance, and must show as one.
vec3 depth_of(const Hit& hit) {
    return vec3(hit.found() || std::isnan(hit.distance) ? hit.distance : 0);
}

std::vector<std::pair<View, Source>> views_and_sources() {
    return {
        {{"color", "direct light and shadows", as_light},
         {Result::colors, [](const Frame& frame, int i) { return frame.colors[i]; }}},
        {{"depth", "distance from the eye; traces camera rays only", as_depths},
         {Result::hits, [](const Frame& frame, int i) { return depth_of(frame.hits[i]); }}},
        {{"normal", "the shading normal, on the side that is seen", as_directions},
         {Result::surfaces, [](const Frame& frame, int i) { return frame.surfaces[i].normal; }}},
        {{"nodes", "a heat map of the BVH nodes that each ray visits", as_counts, false},
         {Result::hits,
          [](const Frame& frame, int i) {
              return vec3(static_cast<float>(frame.hits[i].nodes_visited));
          }}},
        {{"film", "each pixel's place on the film (task 1)", as_levels},
         {Result::film, [](const Frame& frame, int i) { return vec3(frame.film[i], 0); }}},
        {{"rays", "each camera ray's direction (task 2)", as_directions},
         {Result::rays, [](const Frame& frame, int i) { return frame.rays[i].direction; }}},
    };
}

std::vector<Counter> counters_of(DeviceSpan<const Hit> hits) {
    double pixels_hit = 0;
    double nodes_visited = 0;
    double primitives_tested = 0;
    for (const Hit& hit : hits) {
        pixels_hit += hit.found() ? 1 : 0;
        nodes_visited += hit.nodes_visited;
        primitives_tested += hit.primitives_tested;
    }
    return {{"rays_traced", static_cast<double>(hits.size())},
            {"pixels_hit", pixels_hit},
            {"nodes_visited", nodes_visited},
            {"primitives_tested", primitives_tested}};
}

}  // namespace

std::vector<View> views() {
    return views_in(views_and_sources());
}

Result result_shown_by(const std::string& view) {
    return meaning_in(views_and_sources(), view).shown;
}

Output output_of(const std::string& view, ImageSize size, const Frame& frame, int pixels_done) {
    const auto pixel = meaning_in(views_and_sources(), view).pixel;
    Image image = filled_image(size, vec3(0));
    for (int i = 0; i < pixels_done; ++i) {
        image.pixels[i] = pixel(frame, i);
    }
    return {std::move(image), counters_of(frame.hits)};
}

std::vector<PixelValue> values_of(const Frame& pixel) {
    std::vector<PixelValue> values;
    const auto add = [&](const char* stage, const char* name, vec3 value) {
        values.push_back({stage, name, {value.x, value.y, value.z}});
    };
    if (!pixel.film.empty()) {
        values.push_back({"first_kernel", "film", {pixel.film[0].x, pixel.film[0].y}});
    }
    if (!pixel.rays.empty()) {
        add("camera_rays", "origin", pixel.rays[0].origin);
        add("camera_rays", "direction", pixel.rays[0].direction);
    }
    if (!pixel.hits.empty()) {
        const Hit& hit = pixel.hits[0];
        const std::string stage = "closest_hit";
        values.push_back({stage, "distance", {hit.distance}});
        values.push_back({stage, "primitive", {1.0 * hit.primitive}});
        values.push_back({stage, "nodes_visited", {1.0 * hit.nodes_visited}, false});
        values.push_back({stage, "primitives_tested", {1.0 * hit.primitives_tested}, false});
    }
    if (!pixel.surfaces.empty()) {
        const Surface& surface = pixel.surfaces[0];
        add("surfaces", "position", surface.position);
        add("surfaces", "normal", surface.normal);
        add("surfaces", "color", surface.color);
        add("surfaces", "emission", surface.emission);
    }
    if (!pixel.colors.empty()) add("direct_light", "light", pixel.colors[0]);
    return values;
}

}  // namespace rb::raycast
