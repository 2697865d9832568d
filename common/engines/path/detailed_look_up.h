// Builds an Interaction in a detailed scene: with images, panes, media and the environment map.
#pragma once

#include "common/engines/path/hit_side.h"
#include "common/engines/path/media.h"
#include "common/engines/path/pick_light.h"

namespace rb::detail {

// The GGX distribution of a smoother pbr surface would not survive rounding.
constexpr float min_pbr_roughness = 0.002F;

RENDERBOOK_RARE_PATH Hit hit_behind(DeviceScene scene, Ray ray, Hit closest) {
    Hit hit = see_through(scene, ray, closest);
    march_fields(scene, ray, hit);
    return hit;
}

// For MIS, the environment is a far surface that faces the ray, as it is in pick_light().
__host__ __device__ inline Interaction environment_along(const DeviceScene& scene, const Ray& ray) {
    const auto& sky = scene.environment;
    if (!sky.exists()) return no_interaction(scene.background);
    Interaction miss = no_interaction(sky.radiance(ray.direction));
    miss.position = ray.origin + sky.distance * ray.direction;
    miss.lift = -ray.direction;
    miss.light_density = sky.chance * sky.pdf(ray.direction) / (sky.distance * sky.distance);
    return miss;
}

// A material that partly transmits is opaque for some rays and clear for the others. Those that have
// passed a pane unchanged do not come here.
__host__ __device__ inline MaterialType type_at(const MaterialPoint<DeviceScene>& point,
                                                float cosine, float random) {
    const bool is_thin = point.details.is_thin;
    if (point.material.type == MaterialType::glass && !is_thin) return MaterialType::glass;
    const float transmission = point.transmission();
    if (transmission == 0) return point.material.type;
    const float passed =
        is_thin && is_clear(point) ? smallest_component(pane_transmittance(point, cosine)) : 0;
    if (transmission < 1 && glm::mix(passed, 1.0F, random) >= transmission) {
        return MaterialType::pbr;
    }
    return is_thin ? MaterialType::pane : MaterialType::frosted;
}

// The triangle, or one in a sphere's tangent plane whose edges point east and north.
__host__ __device__ inline Triangle plane_of(const DeviceScene& scene, int primitive, vec3 front) {
    if (primitive < scene.triangles.size()) return scene.triangles[primitive];
    const vec3 east(front.z, 0, -front.x);
    return {vec3(0), east, cross(front, east)};
}

// Gives a body's surface the ratio of the indices on its two sides. Returns the body that the ray has
// come through.
__host__ __device__ inline int set_interface(const DeviceScene& scene, int body,
                                             Interaction& surface) {
    const auto [inside, outside] = interface_at(scene, body, surface.position,
                                                surface.is_front ? surface.lift : -surface.lift);
    surface.ior = ior_in(scene, inside) / ior_in(scene, outside);
    if (inside == outside) {  // another body fills this place, so there is no surface here
        surface.type = MaterialType::frosted;
        surface.roughness = 0;
        surface.color = Rgb(1);
    }
    return surface.is_front ? outside : inside;
}

RENDERBOOK_RARE_PATH Interaction detailed_interaction(DeviceScene scene, Ray ray, Hit hit) {
    if (!hit.found()) return environment_along(scene, ray);
    const Side side = side_at(scene, ray, hit);
    const Patch& patch = side.patch;
    const MaterialPoint point = material_at(scene, hit.primitive, patch);
    const MaterialType type =
        type_at(point, fabsf(dot(patch.front, ray.direction)), random_at(ray, hit, 1));
    const vec3 normal =
        point.mapped_normal(patch.smooth_normal, plane_of(scene, hit.primitive, patch.front));

    Interaction surface = interaction_on(side, point.material, type, normal, ray, hit.distance);
    surface.color = point.color();
    surface.emission = point.emission(side.is_front);
    surface.light_density = light_pdf_at(scene, hit.primitive, point.material.emission, ray.origin);
    if (type == MaterialType::pbr) {
        surface.metallic_level =
            static_cast<int>(rintf(point.metallic() * Interaction::full_metallic_level));
        surface.roughness = glm::max(point.roughness(), min_pbr_roughness);
    } else if (surface.is_frosted_or_pane()) {
        surface.roughness = is_clear(point) ? 0 : point.roughness();
        // A solid tints light once, on the way in.
        if (type == MaterialType::frosted && !side.is_front) surface.color = Rgb(1);
    }

    const int body = scene.bodies.empty() ? no_body : scene.primitive_bodies[hit.primitive];
    const int medium = body != no_body && type != MaterialType::pbr
                           ? set_interface(scene, body, surface)
                           : absorber_around(scene, surface.position + surface.lift);
    if (type == MaterialType::glass || type == MaterialType::frosted) {
        surface.may_be_trapped = is_barely_trapped(surface, patch, ray.direction);
    }
    const Rgb left = transmittance_in(scene, medium, hit.distance);
    surface.color *= left;
    // A photon has no use for the emission. It gets minus the fraction that was absorbed on its way.
    surface.emission = scene.carries_photons ? left - 1.0F : left * surface.emission;
    return surface;
}

}  // namespace rb::detail
