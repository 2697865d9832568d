#include "common/scene/emitters.h"

#include <algorithm>

#include "common/scene/analysis.h"

namespace rb {

namespace {

// Beside other lights, the environment gets up to half of the samples. Bounces find its smooth parts well
// enough, so what counts is how much of its light comes from suns and lamps.
float chance_of_environment(const Scene& scene) {
    double all = 0;
    double from_suns = 0;
    for (const Rgb texel : scene.environment.texels) {
        all += brightness(texel);
        if (brightness(texel) > scene.environment.sun_threshold) from_suns += brightness(texel);
    }
    return static_cast<float>(std::clamp(all > 0 ? 4 * from_suns / all : 0, 0.02, 0.5));
}

}  // namespace

void list_emitters(Scene& scene) {
    std::vector<double> powers;
    double total = 0;
    scene.emitters.clear();
    const auto add = [&](Emitter::Kind kind, int index, double power) {
        if (!(power > 0)) return;
        scene.emitters.push_back({kind, index, 0, 0});
        powers.push_back(power);
        total += power;
    };
    const auto watts_per_area = [&](int material) {
        return pi * brightness(scene.materials[material].emission);
    };
    // A light as far away as a sun counts only with the power that reaches the scene.
    const Box bounds = scene_bounds(scene);
    const auto useful_power = [&](const PointLight& light) {
        constexpr double far = 100;
        const double sizes = distance(light.position, bounds.center()) / length(bounds.size());
        return brightness(light.power) / (sizes > far ? 16 * sizes * sizes : 1);
    };

    for (int i = 0; i < std::ssize(scene.lights); ++i) {
        add(Emitter::Kind::point, i, useful_power(scene.lights[i]));
    }
    for (int i = 0; i < std::ssize(scene.spots); ++i) {
        const SpotLight& spot = scene.spots[i];
        add(Emitter::Kind::spot, i, useful_power(spot.light) * (1 - spot.cos_outer) / 2);
    }
    for (int i = 0; i < std::ssize(scene.triangles); ++i) {
        const auto& [a, b, c] = scene.triangles[i];
        const double area = length(cross(glm::dvec3(b - a), glm::dvec3(c - a))) / 2;
        add(Emitter::Kind::triangle, i, area * watts_per_area(scene.shading[i].material));
    }
    for (int i = 0; i < std::ssize(scene.spheres); ++i) {
        const double radius = scene.spheres[i].radius;
        add(Emitter::Kind::sphere, i,
            4 * pi * radius * radius * watts_per_area(scene.sphere_materials[i]));
    }

    if (scene.environment.exists()) {
        const float chance = scene.environment.chance =
            total > 0 ? chance_of_environment(scene) : 1;
        add(Emitter::Kind::environment, 0, total > 0 ? total * chance / (1 - chance) : 1);
    }

    double cumulative = 0;
    for (std::size_t i = 0; i < powers.size(); ++i) {
        cumulative += powers[i];
        scene.emitters[i].chance = static_cast<float>(powers[i] / total);
        scene.emitters[i].chances_so_far = static_cast<float>(cumulative / total);
    }
    scene.emitted_power = static_cast<float>(total);
}

}  // namespace rb
