// The aspect ratio, and the parts of a scene that the command line overrides.
#pragma once

#include <optional>
#include <string>

#include "common/scene/camera.h"

namespace rb {

struct Framing {
    float aspect = 1;
    std::optional<vec3> eye{};
    std::optional<vec3> target{};
    std::optional<float> fov_degrees{};
    std::optional<std::string> environment{};  // a file, or the name of a generated one

    Camera applied_to(Camera camera) const {
        camera.eye = eye.value_or(camera.eye);
        camera.target = target.value_or(camera.target);
        camera.fov_degrees = fov_degrees.value_or(camera.fov_degrees);
        return camera;
    }
};

}  // namespace rb
