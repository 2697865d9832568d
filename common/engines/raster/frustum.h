// The view frustum, and the view-projection matrix that takes world space to clip space.
#pragma once

#include <algorithm>

#include "common/math/box.h"
#include "common/math/rounding.h"
#include "common/scene/camera.h"

namespace rb {

// `near` and `far` are depths: distances from the eye, along the view direction.
struct Frustum {
    Camera camera;
    float aspect;
    float near;
    float far;
};

// Fits the near and far planes around `bounds`. They cut off only what is so close to the eye that
// rounding could put it on either side. Even in a scene with a very distant sky, the near plane is
// much closer than the camera's target.
inline Frustum frustum_around(const Box& bounds, const Camera& camera, float aspect) {
    if (bounds.low.x > bounds.high.x) return {camera, aspect, 1, 2};

    const vec3 forward = direction_or(camera.target - camera.eye, vec3(0));
    const vec3 to_center = bounds.center() - camera.eye;
    const float half_depth = dot(abs(forward), bounds.size() / 2.0F);
    const float farthest = length(abs(to_center) + bounds.size() / 2.0F);
    const float min_near =
        std::min(rounding_margin * farthest, 1e-3F * dot(camera.target - camera.eye, forward));
    const float near = std::max({0.9F * (dot(to_center, forward) - half_depth), min_near,
                                 std::numeric_limits<float>::min()});
    return {camera, aspect, near, 1.1F * std::max(dot(to_center, forward) + half_depth, near)};
}

// The view-projection matrix. In clip space w is the depth, and the image spans x / w and y / w
// from -1 to 1. z / w runs from 1 at the near plane to 0 at the far one (reversed z), so that z
// stays as small as `near`, and as precise.
inline mat4 clip_from_world(const Frustum& frustum) {
    const auto [camera, aspect, near, far] = frustum;
    const vec3 forward = direction_or(camera.target - camera.eye, vec3(0));
    const vec3 right = normalize(cross(forward, camera.up));
    const float focal_length = 1 / std::tan(glm::radians(camera.fov_degrees) / 2);
    const auto along = [eye = camera.eye](vec3 axis) { return vec4(axis, -dot(axis, eye)); };
    const vec4 w = along(forward);
    return transpose(mat4(along(right) * (focal_length / aspect),
                          along(cross(right, forward)) * focal_length,
                          (vec4(0, 0, 0, far) - w) * (near / (far - near)), w));
}

}  // namespace rb
