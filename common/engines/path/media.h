// Glass and liquids that touch, overlap or lie inside each other.
//
// Most renderers give each path a stack of the media that it has entered. Our paths have none, so a
// ray finds out which body a point lies in. That also holds for a camera or a lamp under water.
#pragma once

#include "common/engines/ray/see_through.h"
#include "common/scene/field_distance.h"

namespace rb {

// The first of the bodies that contain the point, apart from `ignored`, or no_body.
//
// A body contains the point if a ray from there meets its back before its front. The ray goes up, so that
// it also finds an open water surface, and at an odd angle, so that it runs along no wall.
__host__ __device__ inline int body_around(const DeviceScene& scene, vec3 point,
                                           int ignored = no_body) {
    int first = scene.bodies.size();
    const int first_field = scene.triangles.size() + scene.spheres.size();
    for (int i = 0; i < scene.fields.size(); ++i) {
        const int body = scene.primitive_bodies[first_field + i];
        if (body == no_body || body == ignored) continue;
        if (field_distance(scene.fields[i], scene.field_steps, point) < 0) {
            first = glm::min(first, body);
        }
    }

    constexpr int max_entered = 8;
    int entered[max_entered]{};
    int count = 0;
    const Ray up{point, normalize(vec3(0.0137F, 1, 0.0091F)), infinity};
    first_hit_that(scene.bvh, up, [&](const Hit& hit) {
        const int body = scene.primitive_bodies[hit.primitive];
        bool is_known = body == no_body || body == ignored || body >= first ||
                        !scene.bodies[body].bounds.contains(point);
        for (int i = 0; i < count; ++i) {
            is_known = is_known || entered[i] == body;
        }
        if (is_known) return false;
        if (dot(detail::patch_at(scene, up, hit).front, up.direction) > 0) {
            first = body;
        } else {
            entered[count++] = body;
        }
        return count == max_entered;
    });
    return first < scene.bodies.size() ? first : no_body;
}

// The media on the two sides of a body's surface.
struct Interface {
    int inside;
    int outside;
};

// `outwards` is a ray offset on the front side.
__host__ __device__ inline Interface interface_at(const DeviceScene& scene, int body, vec3 position,
                                                  vec3 outwards) {
    if (!scene.bodies[body].has_neighbours) return {body, no_body};
    const int other = body_around(scene, position - outwards, body);
    return {other == no_body ? body : glm::min(body, other),
            body_around(scene, position + outwards, body)};
}

__host__ __device__ inline float ior_in(const DeviceScene& scene, int body) {
    return body == no_body ? 1 : scene.materials[scene.bodies[body].material].ior;
}

// What is left of light that travels this far in a body.
__host__ __device__ inline Rgb transmittance_in(const DeviceScene& scene, int body,
                                                float distance) {
    if (body == no_body) return Rgb(1);
    return exp(-distance * scene.details[scene.bodies[body].material].absorption);
}

// The same as body_around(), where only absorption matters. That is seldom worth a ray.
__host__ __device__ inline int absorber_around(const DeviceScene& scene, vec3 point) {
    return scene.absorbing_bounds.contains(point) ? body_around(scene, point) : no_body;
}

}  // namespace rb
