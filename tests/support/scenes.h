// Small scenes, built in code.
#pragma once

#include "common/scene/emitters.h"
#include "common/scene/generators/knot.h"
#include "common/scene/readers/scene_file.h"
#include "tests/support/dice.h"

namespace rb {

// From a scene file's text, for a lab with bounces.
inline Scene lit_scene_from(const std::string& json) {
    Scene scene =
        read_scene({.text = json, .origin = "a test's scene", .transport = Transport::bounced});
    list_emitters(scene);
    return scene;
}

// Everything is of material 0, which this adds.
inline Scene scene_of(const std::vector<Triangle>& triangles,
                      const std::vector<Sphere>& spheres = {}) {
    Scene scene;
    scene.materials = {{.color = Rgb(0.8F, 0.5F, 0.3F)}};
    scene.triangles = triangles;
    scene.shading.assign(triangles.size(), {vec3(0), vec3(0), vec3(0), 0});  // zero means flat
    scene.spheres = spheres;
    scene.sphere_materials.assign(spheres.size(), 0);
    return scene;
}

// Scattered through the cube from -4 to 4, and the smaller the more there are.
inline Scene random_scene(int triangle_count, int sphere_count, std::uint64_t seed) {
    Dice dice(seed);
    const float size = 6 / std::cbrt(static_cast<float>(1 + triangle_count + sphere_count));
    std::vector<Triangle> triangles(triangle_count);
    for (Triangle& triangle : triangles) {
        const vec3 center = dice.point(4);
        triangle = {center + dice.point(size), center + dice.point(size),
                    center + dice.point(size)};
    }
    std::vector<Sphere> spheres(sphere_count);
    for (Sphere& sphere : spheres) {
        sphere = {dice.point(4), size * dice.between(0.2F, 0.5F)};
    }
    return scene_of(triangles, spheres);
}

inline Scene knot_scene(int triangle_count, const Placement& placement = {}) {
    Scene scene;
    add_mesh(scene, make_knot(triangle_count), placement);
    return scene;
}

// A triangle in the plane at `z`, that covers x and y from -reach to reach and faces +z.
inline Triangle wall_at(float z, float reach = 1) {
    return {{-3 * reach, -2 * reach, z}, {3 * reach, -2 * reach, z}, {0, 4 * reach, z}};
}

// And one more, at y = -5.
inline std::vector<Triangle> with_floor(std::vector<Triangle> triangles, float reach) {
    triangles.push_back(
        {{-3 * reach, -5, -2 * reach}, {0, -5, 4 * reach}, {3 * reach, -5, -2 * reach}});
    return triangles;
}

inline Ray ray_towards(vec3 origin, vec3 target, float max_distance = infinity) {
    return {origin, normalize(target - origin), max_distance};
}

}  // namespace rb
