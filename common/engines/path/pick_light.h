// Light sampling: a random point on a random light. A light's probability is proportional to its
// power.
#pragma once

#include "common/math/random.h"
#include "common/math/sampling.h"
#include "common/scene/material_point.h"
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

__host__ __device__ inline LightPoint light_point_of(const PointLight& light, vec3 viewer,
                                                     float chance) {
    const float fade = light.fade_at(distance(viewer, light.position));
    return {light.position, vec3(0), light.power * (fade / (4 * pi)), chance, true};
}

// The environment is sampled as a far surface that faces the viewer, so it needs no case of its own later.
template <template <class> class Array>
__host__ __device__ LightPoint light_point_of(const Environment<Array>& sky, vec3 viewer,
                                              vec2 random) {
    const auto [direction, pdf] = sky.sample(random);
    return {viewer + sky.distance * direction, -direction, sky.radiance(direction),
            sky.chance * pdf / (sky.distance * sky.distance), false};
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
    if (emitter.kind == Emitter::Kind::point) {
        return detail::light_point_of(scene.lights[emitter.index], viewer, emitter.chance);
    }
    if (scene.is_detailed() && emitter.kind == Emitter::Kind::spot) {
        return detail::light_point_of(scene.spots[emitter.index].seen_from(viewer), viewer,
                                      emitter.chance);
    }
    if (scene.is_detailed() && emitter.kind == Emitter::Kind::environment) {
        return detail::light_point_of(scene.environment, viewer, random);
    }

    int primitive = emitter.index;
    int material = 0;
    vec3 position(0);
    vec3 normal(0);
    float scale = 0;
    // Folding the unit square along its diagonal gives a uniform point in a triangle.
    const vec2 uv = random.x + random.y > 1 ? 1.0F - random : random;
    const bool is_triangle = emitter.kind == Emitter::Kind::triangle;
    if (is_triangle) {
        const auto [a, b, c] = scene.triangles[emitter.index];
        material = scene.shading[emitter.index].material;
        position = a + uv.x * (b - a) + uv.y * (c - a);
        normal = direction_or(cross(b - a, c - a), vec3(0));
        scale = largest_magnitude(a, b, c);
    } else {
        const Sphere sphere = scene.spheres[emitter.index];
        primitive += static_cast<int>(scene.triangles.size());
        material = scene.sphere_materials[emitter.index];
        normal = Basis(direction_or(viewer - sphere.center, vec3(0, 0, 1)))
                     .to_world(point_on_cap(detail::horizon_cosine(sphere, viewer), random));
        position = sphere.center + sphere.radius * normal;
        scale = largest_magnitude(sphere.center) + sphere.radius;
    }

    Rgb emission = scene.materials[material].emission;
    const float pdf = light_pdf_at(scene, primitive, emission, viewer);
    if (scene.is_detailed()) {
        const MaterialPoint<SceneArrays> point =
            is_triangle ? MaterialPoint(scene, material, primitive, vec3(1 - uv.x - uv.y, uv))
                        : MaterialPoint(scene, material, sphere_uv(normal));
        const bool is_front = dot(normal, viewer - position) > 0;
        if (is_triangle && !is_front) normal = -normal;
        emission = point.emission(is_front) * point.coverage(is_front);
    }
    return {position + normal * (2 * rounding_margin * scale), normal, emission, pdf, false};
}

}  // namespace rb
