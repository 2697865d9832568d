#include "labs/05_forwardplus/plan.h"

#include "common/system/errors.h"
#include "labs/05_forwardplus/views.h"

namespace rb::forwardplus {
namespace {

constexpr int most_clusters_each_way = 1024;
constexpr int most_clusters = 1 << 22;

ivec3 cluster_counts_in(const std::string& text) {
    const std::vector<std::string> sides = split(lower_case(text), 'x');
    ivec3 counts(0);
    for (int axis = 0; axis < 3 && sides.size() == 3; ++axis) {
        counts[axis] = parse_number<int>(sides[axis]).value_or(0);
    }
    if (clamp(counts, 1, most_clusters_each_way) != counts) {
        throw InputError("expected COLUMNSxROWSxSLICES, each from 1 to {}, such as 15x15x15",
                         most_clusters_each_way);
    }
    if (counts.x * counts.y * counts.z > most_clusters) {
        throw InputError("that is more than {} clusters", with_commas(most_clusters));
    }
    return counts;
}

Mode mode_of(const std::string& name) {
    if (name == "forward") return Mode::forward;
    return name == "deferred" ? Mode::deferred : Mode::forward_plus;
}

}  // namespace

std::vector<Setting> settings() {
    using enum NumberRange::Kind;
    const Condition deferred{"shading", {"deferred"}};
    return {
        {.name = "shading",
         .help =
             "Each fragment with all lights (task 1) or its cluster's (4), or each pixel once (5)",
         .default_value = "deferred",
         .values = {"forward", "forward-plus", "deferred"}},
        {.name = "lights",
         .help = "How many lights drift through the scene, besides its point lights",
         .default_value = "the scene's",
         .values = {"0", "10", "100", "1000", "10000"},
         .range = NumberRange{whole, 0, max_field_lights}},
        {.name = "light-range",
         .help = "How far each of them shines; by default, the more there are, the less far",
         .default_value = "the scene's",
         .values = {},
         .range = NumberRange{above_least, 0, farthest_coordinate}},
        {.name = "light-spread",
         .help = "The share of their box's sides that they keep to",
         .default_value = "1",
         .values = {"0", "0.1", "0.5", "1"},
         .range = NumberRange{from_least, 0, 1}},
        {.name = "time",
         .help = "The seconds that they have drifted for; Space lets it run in a window",
         .default_value = "0",
         .values = {},
         .range = NumberRange{from_least, 0, 999'999}},
        {.name = "clusters",
         .help = "The grid's columns, rows and slices (task 2)",
         .default_value = "15x15x15",
         .values = {"1x1x1", "15x15x1", "5x5x5", "15x15x15", "32x18x32"},
         .form = TextForm{"XxYxZ", [](const std::string& text) { cluster_counts_in(text); }}},
        {.name = "packed-normals",
         .help = "Store two small numbers for a normal, and no position (task 6); changes the "
                 "picture a little",
         .default_value = "off",
         .values = on_and_off,
         .only_with = deferred},
        {.name = "normal-bits",
         .help = "For each of those two",
         .default_value = "16",
         .values = {"4", "6", "8", "12", "16"},
         .range = NumberRange{whole, 2, 16},
         .only_with = Condition{"packed-normals", {"on"}}},
        {.name = "toon",
         .help = "Light in steps, and draw outlines (task 7)",
         .default_value = "off",
         .values = on_and_off,
         .only_with = deferred}};
}

Plan::Plan(const Job& job)
    : size(job.size),
      show(show_of(job.view)),
      mode(mode_of(job.settings.at("shading"))),
      cluster_counts(cluster_counts_in(job.settings.at("clusters"))),
      is_packed(mode == Mode::deferred && job.settings.at("packed-normals") == "on"),
      normal_bits(static_cast<int>(number_in(job.settings.at("normal-bits")))),
      is_toon(mode == Mode::deferred && job.settings.at("toon") == "on"),
      counts_work(!job.is_live),
      light_count(number_in(job.settings.at("lights"))),
      light_range(number_in(job.settings.at("light-range"))),
      light_spread(number_in(job.settings.at("light-spread"))),
      seed(job.seed),
      seconds(number_in(job.settings.at("time"))) {}

// A bare model's own lights are only there so that it shows, and would drown a field.
FrameLights Plan::lights_of(const Scene& scene) const {
    LightField field = scene.light_field;
    const int own = static_cast<int>(scene.lights.size()) - field.count;
    if (!std::isnan(light_count)) field.count = static_cast<int>(light_count);
    if (!std::isnan(light_range)) field.range = light_range;
    field.spread = light_spread;
    return {scene.studio && field.count > 0 ? 0 : own, {field, seed, seconds}};
}

ClusterGrid Plan::grid_of(const Scene& scene) const {
    return grid_in(frustum_of(scene, size), size, cluster_counts);
}

Rgb Plan::clear_color_of(const Scene& scene) const {
    return show == Show::outlines ? Rgb(1) : scene.background;
}

Frustum frustum_of(const Scene& scene, ImageSize size) {
    return frustum_around(scene.models.bounds, scene.camera, size.aspect());
}

}  // namespace rb::forwardplus
