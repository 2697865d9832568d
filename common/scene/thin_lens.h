// Primary rays from a thin-lens camera. It is in focus at one distance only, which gives depth of
// field.
#pragma once

#include "common/math/sampling.h"
#include "common/scene/pinhole.h"

namespace rb {

// The lens is a disc around the eye, at right angles to the view.
struct ThinLens {
    Pinhole pinhole;
    vec3 right;  // this and `up` are of length 1, and lie in the lens
    vec3 up;
    float radius;          // of the aperture; 0 for a pinhole
    float focus_distance;  // to the plane of focus, along pinhole.forward

    ThinLens(const Camera& camera, float aspect)
        : pinhole(camera, aspect),
          right(normalize(pinhole.to_right_edge)),
          up(normalize(pinhole.to_top_edge)),
          radius(camera.lens_radius),
          focus_distance(camera.focus_distance > 0 ? camera.focus_distance
                                                   : distance(camera.eye, camera.target)) {}

    bool operator==(const ThinLens&) const = default;
};

// A ray through a random point of the lens. All rays of one point on the film meet where its
// pinhole ray crosses the plane of focus.
__host__ __device__ inline Ray lens_ray(const ThinLens& lens, vec2 film, vec2 random) {
    const Ray central = lens.pinhole.ray_through(film);
    if (lens.radius == 0) return central;

    const vec2 disc = lens.radius * point_in_disc(random);
    const vec3 offset = disc.x * lens.right + disc.y * lens.up;
    const float to_focus = lens.focus_distance / dot(central.direction, lens.pinhole.forward);
    return {.origin = central.origin + offset,
            .direction = normalize(to_focus * central.direction - offset),
            .max_distance = infinity};
}

}  // namespace rb
