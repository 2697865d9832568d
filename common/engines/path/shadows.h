// How much light a shadow ray brings through a detailed scene.
//
// No path hits a point light by chance, so only a shadow ray can find one, and glass would hide it for
// good. Where refraction matters little, such a ray therefore goes straight through: panes, slabs, and the
// glass around the lamp itself. Any other glass casts a caustic, which takes photons.
#pragma once

#include "common/engines/path/media.h"

namespace rb {
namespace detail {

// Whether the ray is aimed at a point light or a spot light.
__host__ __device__ inline bool ends_at_lamp(const DeviceScene& scene, const Ray& ray) {
    const auto is_target = [&](const PointLight& light) {
        const vec3 offset = (light.position - ray.origin) * short_of_light;
        return distance(offset, ray.max_distance * ray.direction) < 1e-5F * ray.max_distance;
    };
    for (const PointLight& light : scene.lights) {
        if (is_target(light)) return true;
    }
    for (const SpotLight& spot : scene.spots) {
        if (is_target(spot.light)) return true;
    }
    return false;
}

class ShadowWalk {
public:
    __host__ __device__ ShadowWalk(const DeviceScene& scene, const Ray& ray, bool is_to_lamp)
        : scene_(scene),
          ray_(ray),
          is_to_lamp_(is_to_lamp),
          medium_(absorber_around(scene, ray.origin)) {}

    // Takes the ray through a surface, and returns whether any light is left.
    __host__ __device__ bool cross(const Hit& hit) {
        const Patch patch = patch_at(scene_, ray_, hit);
        const MaterialPoint point = material_at(scene_, hit.primitive, patch);
        const float cosine = -dot(patch.front, ray_.direction);
        const int body = scene_.bodies.empty() ? no_body : scene_.primitive_bodies[hit.primitive];
        Rgb passing(chance_to_pass(scene_, point, patch.front, ray_.direction));
        if (const float coverage = point.coverage(cosine > 0); is_to_lamp_ && coverage > 0) {
            passing = mix(Rgb(1), transmittance_of(point, body, cosine), coverage);
            if (body != no_body) enter(cosine > 0 ? body : no_body, hit.distance);
        }
        left_ *= passing;
        return left_ != Rgb(0);
    }

    __host__ __device__ bool passes_around_lamp(int body) const {
        const vec3 lamp = ray_.origin + ray_.max_distance / short_of_light * ray_.direction;
        return is_to_lamp_ && body != no_body && scene_.bodies[body].bounds.contains(lamp);
    }

    __host__ __device__ Rgb finish() {
        enter(no_body, ray_.max_distance);
        return left_;
    }

private:
    // What the glass around a lamp reflects comes out later, so it is not lost. Each face of a slab
    // takes half of what a pane would.
    __host__ __device__ Rgb transmittance_of(const MaterialPoint<DeviceScene>& point, int body,
                                             float cosine) const {
        if (point.details.is_thin) return pane_transmittance(point, fabsf(cosine));
        const Rgb tint = point.transmission() * point.color();
        if (passes_around_lamp(body)) return tint;
        if (body == no_body || !scene_.bodies[body].is_slab) return Rgb(0);
        const bool is_tinted = cosine > 0 || point.material.type == MaterialType::glass;
        return sqrtf(1 - pane_reflectance(fabsf(cosine), point.material.ior)) *
               (is_tinted ? tint : Rgb(1));
    }

    __host__ __device__ void enter(int body, float distance) {
        left_ *= transmittance_in(scene_, medium_, distance - travelled_);
        medium_ = body;
        travelled_ = distance;
    }

    const DeviceScene& scene_;
    const Ray& ray_;
    bool is_to_lamp_;
    int medium_;
    float travelled_ = 0;
    Rgb left_{1};
};

RENDERBOOK_RARE_PATH Rgb walk_shadow_ray(DeviceScene scene, Ray ray, bool is_blocked) {
    ShadowWalk walk(scene, ray,
                    is_blocked && !scene.has_photon_caustics && ends_at_lamp(scene, ray));
    if (!is_blocked) return walk.finish();
    first_hit_that(scene.bvh, ray, [&](const Hit& hit) { return !walk.cross(hit); });
    for (int i = 0; i < scene.fields.size(); ++i) {
        const int primitive = scene.triangles.size() + scene.spheres.size() + i;
        if (!scene.bodies.empty() && walk.passes_around_lamp(scene.primitive_bodies[primitive])) {
            continue;
        }
        Hit hit = no_hit(ray);
        march_field(scene.fields[i], scene.field_steps, primitive, ray, hit);
        if (hit.found()) return Rgb(0);
    }
    return walk.finish();
}

}  // namespace detail

// The fraction of its light that a shadow ray brings. `blocker` is any of its hits.
__host__ __device__ inline Rgb shadow_transmittance(const DeviceScene& scene, const Ray& ray,
                                                    const Hit& blocker) {
    if (!scene.is_detailed()) return Rgb(blocker.found() ? 0 : 1);
    if (blocker.found()) {
        const bool is_body =
            !scene.bodies.empty() && scene.primitive_bodies[blocker.primitive] != no_body;
        if (!is_body && !may_pass(scene, blocker.primitive)) return Rgb(0);
    } else if (!scene.absorbing_bounds.contains(ray.origin)) {
        return Rgb(1);
    }
    return detail::walk_shadow_ray(scene, ray, blocker.found());
}

}  // namespace rb
