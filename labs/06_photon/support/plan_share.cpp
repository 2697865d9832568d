// Decides what path_share.cu does in a scene.
#include <algorithm>

#include "common/scene/analysis.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

// Of everything that reflects or refracts as a mirror or glass does.
Box specular_bounds(const Scene& scene) {
    Box bounds;
    const auto add = [&](int material, const Box& box) {
        const MaterialType type = scene.materials[material].type;
        const bool transmits = scene.is_detailed() && scene.details[material].transmission > 0;
        if (type == MaterialType::mirror || type == MaterialType::glass || transmits) {
            bounds.add(box);
        }
    };
    for (std::size_t i = 0; i < scene.triangles.size(); ++i) {
        add(scene.shading[i].material, bounds_of(scene.triangles[i]));
    }
    for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
        add(scene.sphere_materials[i], bounds_of(scene.spheres[i]));
    }
    for (const Field& field : scene.fields) {
        add(field.material, field.bounds);
    }
    return bounds;
}

bool has_sun(const Scene& scene) {
    return std::ranges::any_of(scene.environment.texels, [&](Rgb texel) {
        return brightness(texel) > scene.environment.sun_threshold;
    });
}

// Whether any smooth face that gathers photons is larger than a disc.
bool has_coarse_mesh(const Scene& scene, float radius) {
    constexpr float flat_cosine = 0.999F;
    for (std::size_t i = 0; i < scene.triangles.size(); ++i) {
        const auto [a, b, c] = scene.triangles[i];
        const TriangleShading& shading = scene.shading[i];
        const MaterialType type = scene.materials[shading.material].type;
        const float cosine = std::min(dot(shading.normal_a, shading.normal_b),
                                      dot(shading.normal_a, shading.normal_c));
        if (type != MaterialType::mirror && type != MaterialType::glass && cosine < flat_cosine &&
            std::max(distance(a, b), distance(a, c)) > radius) {
            return true;
        }
    }
    return false;
}

}  // namespace

PathShare plan_share(const Scene& scene, bool are_photons_wasted, float scene_size, float radius) {
    PathShare share;
    if (scene.background != Rgb(0)) share.lights = PathLights::sky;
    if (are_photons_wasted) share.lights = PathLights::all;
    const std::size_t lamps = scene.emitters.size() - (scene.environment.exists() ? 1 : 0);
    share.has_coarse_mesh = !are_photons_wasted && lamps > 0 && has_coarse_mesh(scene, radius);

    const bool has_point_lights = !scene.lights.empty() || !scene.spots.empty();
    const bool needs_caustics = has_sun(scene) || (are_photons_wasted && has_point_lights);
    const Box specular = needs_caustics ? specular_bounds(scene) : Box{};
    share.may_have_caustics = specular.low.x <= specular.high.x;
    const Box seen =
        overlap(specular, {scene.camera.eye - scene_size, scene.camera.eye + scene_size});
    if (all(lessThanEqual(seen.low, seen.high))) {
        share.casters = {seen.center(), 0.505F * length(seen.size())};
    }
    return share;
}

}  // namespace rb::photon
