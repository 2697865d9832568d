#include "common/scene/emitters.h"

namespace rb {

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
    for (int i = 0; i < std::ssize(scene.lights); ++i) {
        add(Emitter::Kind::point, i, brightness(scene.lights[i].power));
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

    double cumulative = 0;
    for (std::size_t i = 0; i < powers.size(); ++i) {
        cumulative += powers[i];
        scene.emitters[i].chance = static_cast<float>(powers[i] / total);
        scene.emitters[i].chances_so_far = static_cast<float>(cumulative / total);
    }
    scene.emitted_power = static_cast<float>(total);
}

}  // namespace rb
