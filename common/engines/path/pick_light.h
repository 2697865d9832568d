// A random point on a random light. Lights are picked by their power.
#pragma once

#include "common/math/random.h"
#include "common/math/sampling.h"
#include "common/scene/scene.h"

namespace rb {

struct LightPoint {
    vec3 position;  // a hair in front of its surface, so that this does not block it
    vec3 normal;    // of its front; zero for a point light
    Rgb emission;   // radiance; of a point light, watts per solid angle
    float density;  // per area; of a point light, the chance of being picked
    bool is_point;
};

namespace detail {

// From outside, a sphere shows the cap on which the cosine to the viewer is above this.
__host__ __device__ inline float horizon_of(const Sphere& sphere, vec3 viewer) {
    constexpr float most = 0.9999F;  // keeps the cap's area above 0
    return glm::min(sphere.radius / distance(viewer, sphere.center), most);
}

}  // namespace detail

// The light whose share of [0, 1) holds `random`. Each has `chances_so_far`, and there is at least one.
template <class Lights>
__host__ __device__ auto pick_by_chance(const Lights& lights, float random) {
    int low = 0;
    int high = static_cast<int>(lights.size()) - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (random < lights[middle].chances_so_far) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return lights[low];
}

// An emitter's chance grows with its area, so per area only its emission matters. Of a sphere only the
// cap that `viewer` can see is picked from.
template <class SceneArrays>
__host__ __device__ float light_density_at(const SceneArrays& scene, int primitive, Rgb emission,
                                           vec3 viewer) {
    const int sphere = primitive - static_cast<int>(scene.triangles.size());
    if (scene.emitters.empty() || emission == Rgb(0) ||
        sphere >= static_cast<int>(scene.spheres.size())) {
        return 0;
    }
    const float density = pi * brightness(emission) / scene.emitted_power;
    return sphere < 0 ? density
                      : 2 * density / (1 - detail::horizon_of(scene.spheres[sphere], viewer));
}

// The scene has an emitter. It takes three dimensions of `key`, from `first` on.
template <class SceneArrays>
__host__ __device__ LightPoint pick_light(const SceneArrays& scene, vec3 viewer,
                                          const RandomKey& key, unsigned first) {
    const Emitter emitter = pick_by_chance(scene.emitters, random_float(key, first));
    const vec2 random = random_pair(key, first + 1);
    const auto on_surface = [&](int primitive, int material, vec3 position, vec3 normal,
                                float scale) {
        const Rgb emission = scene.materials[material].emission;
        return LightPoint{position + normal * (2 * rounding_margin * scale), normal, emission,
                          light_density_at(scene, primitive, emission, viewer), false};
    };

    if (emitter.kind == Emitter::Kind::point) {
        const PointLight light = scene.lights[emitter.index];
        const float fade = light.fade_at(distance(viewer, light.position));
        return {light.position, vec3(0), light.power * (fade / (4 * pi)), emitter.chance, true};
    }
    if (emitter.kind == Emitter::Kind::triangle) {
        const auto [a, b, c] = scene.triangles[emitter.index];
        const vec2 share = random.x + random.y > 1 ? 1.0F - random : random;  // a folded square
        return on_surface(emitter.index, scene.shading[emitter.index].material,
                          a + share.x * (b - a) + share.y * (c - a),
                          direction_or(cross(b - a, c - a), vec3(0)), largest_magnitude(a, b, c));
    }
    const Sphere sphere = scene.spheres[emitter.index];
    const vec3 outward = Basis(direction_or(viewer - sphere.center, vec3(0, 0, 1)))
                             .to_world(point_on_cap(detail::horizon_of(sphere, viewer), random));
    return on_surface(static_cast<int>(scene.triangles.size()) + emitter.index,
                      scene.sphere_materials[emitter.index],
                      sphere.center + sphere.radius * outward, outward,
                      largest_magnitude(sphere.center) + sphere.radius);
}

}  // namespace rb
