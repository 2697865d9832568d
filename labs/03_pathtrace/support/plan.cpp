#include "labs/03_pathtrace/plan.h"

#include <algorithm>

#include "common/system/text.h"
#include "labs/03_pathtrace/views.h"

namespace rb::pathtrace {
namespace {

bool is_on(const Job& job, const std::string& setting) {
    return job.settings.at(setting) == "on";
}

// A depth is that of the pixel's centre, through a pinhole. A mean of depths would be none.
bool has_samples(const Job& job) {
    return show_of(job.view) != Show::depth;
}

std::optional<float> lens_setting(const Job& job, const std::string& setting) {
    return parse_number<float>(job.settings.at(setting));
}

PathRules rules_of(const Scene& scene, const Job& job) {
    return {.max_depth =
                is_of_first_hit(show_of(job.view)) ? 1U : std::stoi(job.settings.at("max-depth")),
            .fresnel = job.settings.at("fresnel") == "exact" ? Fresnel::exact : Fresnel::schlick,
            .samples_lights = is_on(job, "light-sampling") && !scene.emitters.empty(),
            .has_roulette = is_on(job, "roulette")};
}

Accel accel_of(const Job& job, Backend backend) {
    const std::map<std::string, Accel> accels{
        {"brute", Accel::brute}, {"box", Accel::box}, {"bvh", Accel::bvh}};
    return backend == Backend::tuned ? Accel::bvh : accels.at(job.settings.at("accel"));
}

bool has_type(const Scene& scene, MaterialType one, MaterialType other) {
    return std::ranges::any_of(scene.materials, [&](const Material& material) {
        return material.type == one || material.type == other;
    });
}

// As if every path ran to its end, and through every field.
double tests_per_pixel(const Scene& scene, const Plan& plan) {
    constexpr double tests_for_a_step = 20;  // a march runs a field's steps about so often
    double per_ray = plan.accel == Accel::bvh
                         ? tests_for_a_bvh_ray
                         : static_cast<double>(1 + scene.triangles.size() + scene.spheres.size());
    for (const Field& field : scene.fields) {
        per_ray += tests_for_a_step * field.step_count * field.steepness;
    }
    return per_ray * plan.rules.max_depth * (plan.rules.samples_lights ? 2 : 1);
}

// A pass of the tuned kernel is one launch, and one of a wavefront many.
Job as_cut_for(Backend backend, const Job& job) {
    return backend == Backend::tuned ? in_short_passes(job, 100) : in_short_passes(job);
}

}  // namespace

Plan::Plan(const Scene& scene, const Job& job, Backend backend)
    : size(job.size),
      seed(job.seed),
      show(show_of(job.view)),
      samples(has_samples(job) ? std::stoi(job.settings.at("spp")) : 1),
      rules(rules_of(scene, job)),
      has_jitter(has_samples(job) && is_on(job, "jitter")),
      lens_radius(has_samples(job) ? lens_setting(job, "lens-radius") : 0),
      focus_distance(lens_setting(job, "focus-distance")),
      accel(accel_of(job, backend)),
      compacts(is_on(job, "compaction")),
      compacts_with_thrust(job.settings.at("scan") == "thrust"),
      sorts(is_on(job, "sort")),
      times_bounces(job.settings.at("times") == "bounces"),
      has_fields(!scene.fields.empty()),
      has_patterns(show != Show::depth && show != Show::normal &&
                   std::ranges::any_of(scene.materials, &Texture::is_pattern, &Material::texture)),
      has_specular(has_type(scene, MaterialType::mirror, MaterialType::glass)),
      has_rough(has_type(scene, MaterialType::metal, MaterialType::glossy)),
      bands(as_cut_for(backend, job), backend, tests_per_pixel(scene, *this)) {
    if (backend == Backend::tuned && !job.is_live) {
        samples_in_a_pass = std::min(bands.pictures_in_a_pass(), samples);
    }
    if (!has_samples(job) || !is_on(job, "cache")) return;
    const bool rays_vary = has_jitter || camera_of(scene).lens.radius > 0;
    cache_slots = rays_vary ? std::stoi(job.settings.at("cache-samples")) : 1;
}

PathCamera Plan::camera_of(const Scene& scene) const {
    Camera camera = scene.camera;
    camera.lens_radius = lens_radius.value_or(camera.lens_radius);
    camera.focus_distance = focus_distance.value_or(camera.focus_distance);
    return {ThinLens(camera, size.aspect()), size, has_jitter};
}

}  // namespace rb::pathtrace
