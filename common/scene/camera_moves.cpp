#include "common/scene/camera_moves.h"

#include <algorithm>

#include "common/scene/scene.h"

namespace rb {
namespace {

constexpr float zoom_per_step = 0.87F;
constexpr float min_angle_to_pole = 0.02F;  // radians; at the pole, up is parallel to the view

// The smallest distance from the eye to the target, as a fraction of their coordinates. Any closer,
// and floats could not tell the two points apart.
constexpr float min_relative_distance = 1e-4F;

struct Axes {
    vec3 forward, right, up;
    float distance;

    explicit Axes(const Camera& camera)
        : forward(direction_or(camera.target - camera.eye, vec3(0))),
          right(normalize(cross(forward, camera.up))),
          up(cross(right, forward)),
          distance(glm::distance(camera.target, camera.eye)) {}
};

Camera if_valid(const Camera& moved, const Camera& before) {
    const float largest = std::max(largest_magnitude(moved.eye), largest_magnitude(moved.target));
    const bool is_valid = largest <= farthest_coordinate &&
                          Axes(moved).distance > min_relative_distance * std::max(largest, 1e-10F);
    return is_valid ? moved : before;
}

// Converts a step on the image (right and down, in image heights) into a step in the world, in the
// plane of the target.
vec3 at_target(const Camera& camera, vec2 step) {
    const Axes axes(camera);
    const float height = 2 * axes.distance * std::tan(glm::radians(camera.fov_degrees) / 2);
    return height * (step.x * axes.right - step.y * axes.up);
}

Camera shifted(const Camera& camera, vec3 offset) {
    Camera moved = camera;
    moved.eye += offset;
    moved.target += offset;
    return if_valid(moved, camera);
}

}  // namespace

Camera orbited(Camera camera, vec2 drag) {
    const Axes axes(camera);
    const vec3 pole = normalize(camera.up);
    const float from_pole = std::clamp(
        std::acos(std::clamp(dot(-axes.forward, pole), -1.0F, 1.0F)) - drag.y * radians_per_height,
        min_angle_to_pole, pi - min_angle_to_pole);
    const float around = -drag.x * radians_per_height;
    const vec3 outward = std::cos(around) * cross(axes.right, pole) + std::sin(around) * axes.right;
    Camera moved = camera;
    moved.eye = camera.target +
                axes.distance * (std::cos(from_pole) * pole + std::sin(from_pole) * outward);
    return if_valid(moved, camera);
}

Camera panned(Camera camera, vec2 drag) {
    return shifted(camera, -at_target(camera, drag));
}

Camera turned(Camera camera, vec2 step) {
    Camera moved = camera;
    moved.target += at_target(camera, step);
    return if_valid(moved, camera);
}

Camera zoomed(Camera camera, float wheel_steps) {
    Camera moved = camera;
    moved.eye = camera.target + (camera.eye - camera.target) * std::pow(zoom_per_step, wheel_steps);
    return if_valid(moved, camera);
}

Camera flown(Camera camera, vec3 step) {
    const Axes axes(camera);
    return shifted(camera, axes.distance * (step.x * axes.right + step.y * normalize(camera.up) +
                                            step.z * axes.forward));
}

}  // namespace rb
