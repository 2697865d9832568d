// A scene as the renderers see it: flat arrays, in world space.
#pragma once

#include <optional>
#include <vector>

#include "common/math/box.h"
#include "common/math/sphere.h"
#include "common/math/triangle.h"
#include "common/scene/camera.h"
#include "common/scene/light.h"
#include "common/scene/material.h"

namespace rb {

// The triangle test multiplies three lengths, and that product must fit a float.
constexpr float farthest_coordinate = 1e12F;

struct Scene {
    Camera camera;
    Rgb background{0};
    Rgb ambient{0};
    std::vector<PointLight> lights;
    std::optional<Box> studio;  // a bare model's bounds: its lights turn with the camera
    std::vector<Material> materials;

    std::vector<Triangle> triangles;
    std::vector<TriangleShading> shading;  // one for each triangle
    std::vector<Sphere> spheres;
    std::vector<int> sphere_materials;  // one for each sphere
};

inline Box bounds_of(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {min(a, min(b, c)), max(a, max(b, c))};
}

inline Box bounds_of(const Sphere& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

}  // namespace rb
