// Light sampling: a random point on a random light. A light's probability is proportional to its
// power.
#pragma once

#include "common/math/random.h"
#include "common/math/sampling.h"
#include "common/scene/scene.h"

namespace rb {

struct LightPoint {
    vec3 position;  // just in front of the light's surface, which then cannot block a shadow ray
    vec3 normal;    // of its front; zero for a point light
    Rgb emission;   // radiance; for a point light, intensity in watts per steradian
    float density;  // the pdf per area; for a point light, the probability of picking it
    bool is_point;
};

namespace detail {

// The part of a sphere that `viewer` can see is a cap. This is the cosine of the cap's half-angle,
// measured at the sphere's centre.
__host__ __device__ inline float horizon_cosine(const Sphere& sphere, vec3 viewer) {
    constexpr float max_cosine = 0.9999F;  // keeps the cap's area above 0
    return glm::min(sphere.radius / distance(viewer, sphere.center), max_cosine);
}

}  // namespace detail

// Samples a discrete distribution, by a binary search for `random` in its CDF. Each light has its
// CDF value in `chances_so_far`, and there must be at least one light.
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

// The pdf per area with which pick_light() samples a point on this primitive. An emitter's
// probability is proportional to its area, so the area cancels and only the emission matters. On a
// sphere, only the cap that `viewer` can see is sampled.
template <class SceneArrays>
__host__ __device__ float light_pdf_at(const SceneArrays& scene, int primitive, Rgb emission,
                                       vec3 viewer) {
    const int sphere = primitive - static_cast<int>(scene.triangles.size());
    if (scene.emitters.empty() || emission == Rgb(0) ||
        sphere >= static_cast<int>(scene.spheres.size())) {
        return 0;
    }
    const float pdf = pi * brightness(emission) / scene.emitted_power;
    return sphere < 0 ? pdf : 2 * pdf / (1 - detail::horizon_cosine(scene.spheres[sphere], viewer));
}

// The scene must have an emitter. This uses three dimensions of `key`, starting at `first`.
template <class SceneArrays>
__host__ __device__ LightPoint pick_light(const SceneArrays& scene, vec3 viewer,
                                          const RandomKey& key, unsigned first) {
    const Emitter emitter = pick_by_chance(scene.emitters, random_float(key, first));
    const vec2 random = random_pair(key, first + 1);
    const auto on_surface = [&](int primitive, int material, vec3 position, vec3 normal,
                                float scale) {
        const Rgb emission = scene.materials[material].emission;
        return LightPoint{position + normal * (2 * rounding_margin * scale), normal, emission,
                          light_pdf_at(scene, primitive, emission, viewer), false};
    };

    if (emitter.kind == Emitter::Kind::point) {
        const PointLight light = scene.lights[emitter.index];
        const float fade = light.fade_at(distance(viewer, light.position));
        return {light.position, vec3(0), light.power * (fade / (4 * pi)), emitter.chance, true};
    }
    if (emitter.kind == Emitter::Kind::triangle) {
        const auto [a, b, c] = scene.triangles[emitter.index];
        // Folding the unit square along its diagonal gives a uniform point in the triangle.
        const vec2 uv = random.x + random.y > 1 ? 1.0F - random : random;
        return on_surface(emitter.index, scene.shading[emitter.index].material,
                          a + uv.x * (b - a) + uv.y * (c - a),
                          direction_or(cross(b - a, c - a), vec3(0)), largest_magnitude(a, b, c));
    }
    const Sphere sphere = scene.spheres[emitter.index];
    const vec3 outward =
        Basis(direction_or(viewer - sphere.center, vec3(0, 0, 1)))
            .to_world(point_on_cap(detail::horizon_cosine(sphere, viewer), random));
    return on_surface(static_cast<int>(scene.triangles.size()) + emitter.index,
                      scene.sphere_materials[emitter.index],
                      sphere.center + sphere.radius * outward, outward,
                      largest_magnitude(sphere.center) + sphere.radius);
}

}  // namespace rb
