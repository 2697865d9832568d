// Primary rays from a pinhole camera, which has no lens and is sharp at every distance.
#pragma once

#include "common/image/image_size.h"
#include "common/math/ray.h"
#include "common/scene/camera.h"

namespace rb {

// A pixel's centre on the film, which runs from (0, 0) at the top left to (1, 1).
__host__ __device__ inline vec2 film_point(ImageSize size, int x, int y) {
    return (vec2(x, y) + 0.5F) / vec2(size.width, size.height);
}

// The film is the image plane, placed one unit in front of the eye.
struct Pinhole {
    vec3 eye;
    vec3 forward;
    vec3 to_right_edge;
    vec3 to_top_edge;

    Pinhole(const Camera& camera, float aspect)
        : eye(camera.eye), forward(normalize(camera.target - camera.eye)) {
        const vec3 right = normalize(cross(forward, camera.up));
        const float half_height = std::tan(glm::radians(camera.fov_degrees) / 2);
        to_right_edge = right * (half_height * aspect);
        to_top_edge = cross(right, forward) * half_height;
    }

    bool operator==(const Pinhole&) const = default;

    __host__ __device__ Ray ray_through(vec2 film) const {
        const vec3 to_film =
            forward + (2 * film.x - 1) * to_right_edge + (1 - 2 * film.y) * to_top_edge;
        return {.origin = eye, .direction = normalize(to_film), .max_distance = infinity};
    }
};

}  // namespace rb
