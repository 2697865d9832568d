// The lab's own flags, and what follows from them for a scene.
#include <algorithm>

#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

bool has_material(const Scene& scene, MaterialType one, MaterialType other) {
    return std::ranges::any_of(scene.materials, [&](const Material& material) {
        return material.type == one || material.type == other;
    });
}

}  // namespace

// The first ten that have values get the window's keys.
std::vector<Setting> declared_settings() {
    using enum NumberRange::Kind;
    const Condition in_waves{"backend", {"cpu", "gpu"}};
    const Condition in_color{"show", {"color"}};
    const Condition with_bounces{"show", {"color", "length", "nodes"}};
    const Condition with_samples{"show", {"color", "normal", "albedo", "length", "nodes"}};
    const auto a_switch = [](const char* name, bool Settings::* field, const char* help,
                             const char* state, const Condition& only_with) {
        return Setting{name, field, help, state, on_and_off, std::nullopt, only_with};
    };
    return {
        {.name = "spp",
         .field = &Settings::samples,
         .help = "Samples for each pixel",
         .default_value = "24",
         .values = {"1", "4", "24", "256", "4096"},
         .range = NumberRange{whole, 1, 1'000'000},
         .only_with = with_samples,
         .default_in_window = "4096"},
        {.name = "max-depth",
         .field = &Settings::max_depth,
         .help = "The most rays in a path: 1 shows only emission, and 2 adds direct light",
         .default_value = "16",
         .values = {"1", "2", "3", "5", "16", "64"},
         .range = NumberRange{whole, 1, 1000},
         .only_with = with_bounces},
        a_switch("light-sampling", &Settings::samples_lights,
                 "Send a shadow ray to a light at each bounce (task 9)", "on", with_bounces),
        a_switch("roulette", &Settings::has_roulette,
                 "End dim paths early, by Russian roulette (task 9)", "on", with_bounces),
        a_switch("compaction", &Settings::compacts,
                 "Drop the paths that have ended from the wave (task 6)", "on", in_waves),
        a_switch("sort", &Settings::sorts, "Sort the wave by material (task 7)", "off", in_waves),
        a_switch("cache", &Settings::has_cache,
                 "Trace only a few camera rays for each pixel, and reuse their hits (task 8)",
                 "off", with_samples),
        a_switch("jitter", &Settings::has_jitter, "Spread a pixel's samples over its area", "on",
                 with_samples),
        {.name = "fresnel",
         .field = &Settings::fresnel,
         .help = "How much glass reflects: by Schlick's approximation, or by the Fresnel equations",
         .default_value = "exact",
         .values = {"schlick", "exact"},
         .only_with = with_bounces},
        {.name = "exposure",
         .field = &Settings::exposure,
         .help = "How many stops brighter a PNG or the window is",
         .default_value = "0",
         .values = {"-2", "-1", "0", "1", "2", "4"},
         .range = NumberRange{from_min, -60, 60},
         .only_with = in_color},
        {.name = "tone",
         .field = &Settings::tone,
         .help = "Tone mapping: whether highlights fade smoothly to white, or are clipped",
         .default_value = "soft",
         .values = {"soft", "clip"},
         .only_with = in_color},
        {.name = "lens-radius",
         .field = &Settings::lens_radius,
         .help = "The radius of the lens; 0 is a pinhole camera",
         .default_value = "the scene's",
         .values = {},
         .range = NumberRange{from_min, 0, farthest_coordinate},
         .only_with = with_samples},
        {.name = "focus-distance",
         .field = &Settings::focus_distance,
         .help = "The distance from the eye to the plane that is in focus",
         .default_value = "the scene's",
         .values = {},
         .range = NumberRange{above_min, 0, farthest_coordinate},
         .only_with = with_samples},
        {.name = "accel",
         .field = &Settings::accel,
         .help =
             "Test all triangles, or those of the meshes whose box is hit (task 4), or use the BVH",
         .default_value = "bvh",
         .values = {"brute", "box", "bvh"},
         .only_with = in_waves},
        {.name = "scan",
         .field = &Settings::scan,
         .help = "Whether compaction uses task 6 or Thrust",
         .default_value = "task",
         .values = {"task", "thrust"},
         .only_with = Condition{"compaction", {"on"}}},
        {.name = "cache-samples",
         .field = &Settings::cache_slots,
         .help = "The camera samples that the cache keeps, if there is jitter or a lens",
         .default_value = "4",
         .values = {},
         .range = NumberRange{whole, 1, 8},
         .only_with = Condition{"cache", {"on"}}},
        {.name = "times",
         .field = &Settings::times,
         .help = "What the table of times has a row for",
         .default_value = "stages",
         .values = {"stages", "bounces"},
         .only_with = in_waves},
        {.name = "shade",
         .field = &Settings::shade,
         .help = "Whether several tasks shade, bounce and compact a wave, or task 10 does it all",
         .default_value = "tasks",
         .values = {"tasks", "challenge"},
         .only_with = in_waves}};
}

Settings settings_of(const Scene& scene, const Job& job, Backend backend) {
    auto settings = parse_settings<Settings>(declared_settings(), job.settings);
    settings.size = job.size;
    settings.seed = job.seed;
    settings.show = show_of(job.view);

    if (backend == Backend::tuned) settings.accel = Accel::bvh;
    if (backend == Backend::cpu) settings.scan = Scan::task;
    if (is_of_first_hit(settings.show)) {
        settings.max_depth = 1;
        settings.shade = Shade::tasks;
    }

    // A mean of depths is not the depth of anything, so this view takes one ray through each pixel's centre.
    if (settings.show == Show::depth) {
        settings.samples = 1;
        settings.has_jitter = false;
        settings.lens_radius = 0;
        settings.has_cache = false;
    }

    const bool rays_vary = settings.has_jitter || camera_of(scene, settings).lens.radius > 0;
    if (!rays_vary) settings.cache_slots = 1;
    if (!settings.has_cache) settings.cache_slots = 0;

    if (scene.emitters.empty()) settings.samples_lights = false;
    settings.has_patterns =
        settings.show != Show::depth && settings.show != Show::normal &&
        std::ranges::any_of(scene.materials, &Texture::is_pattern, &Material::texture);
    settings.has_specular = has_material(scene, MaterialType::mirror, MaterialType::glass);
    settings.has_rough =
        scene.is_detailed() || has_material(scene, MaterialType::metal, MaterialType::glossy);
    return settings;
}

PathCamera camera_of(const Scene& scene, const Settings& settings) {
    Camera camera = scene.camera;
    camera.lens_radius = settings.lens_radius.value_or(camera.lens_radius);
    camera.focus_distance = settings.focus_distance.value_or(camera.focus_distance);
    return {ThinLens(camera, settings.size.aspect()), settings.size, settings.has_jitter};
}

}  // namespace rb::pathtrace
