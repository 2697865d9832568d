#include "common/scene/generators/waves.h"

#include "common/math/random.h"

namespace rb {
namespace {

constexpr int ripple_count = 24;
constexpr double vertices_per_wave = 24;

struct Ripple {
    glm::dvec2 wave_vector;
    double phase;
    double amplitude;
};

// Wavelengths run from 0.6 to 1.6 times `length`. Longer ripples are higher, so that all are
// equally steep.
std::vector<Ripple> ripples_of(double length, double height) {
    std::vector<Ripple> ripples;
    for (unsigned i = 0; i < ripple_count; ++i) {
        const vec2 random = random_pair({.pixel = i}, 0);
        const double heading = full_turn / 2 * i / ripple_count;
        const double stretch = 0.6 + random.x;
        ripples.push_back(
            {full_turn / (stretch * length) * glm::dvec2(std::cos(heading), std::sin(heading)),
             full_turn * random.y, stretch * height / (2 * std::sqrt(ripple_count))});
    }
    return ripples;
}

}  // namespace

Mesh make_waves(double length, double height) {
    const std::vector<Ripple> ripples = ripples_of(length, height);
    const int cells = static_cast<int>(std::ceil(vertices_per_wave / length));
    const auto corner = [&](int x, int z) {
        return Corner{z * (cells + 1) + x, z * (cells + 1) + x};
    };
    Mesh mesh;
    for (int z = 0; z <= cells; ++z) {
        for (int x = 0; x <= cells; ++x) {
            const glm::dvec2 place = glm::dvec2(x, z) / static_cast<double>(cells) - 0.5;
            double level = 0;
            glm::dvec2 slope(0);
            for (const auto& [wave_vector, phase, amplitude] : ripples) {
                level += amplitude * std::sin(dot(wave_vector, place) + phase);
                slope += amplitude * std::cos(dot(wave_vector, place) + phase) * wave_vector;
            }
            mesh.positions.emplace_back(place.x, level, place.y);
            mesh.normals.push_back(normalize(vec3(-slope.x, 1, -slope.y)));
            if (x == cells || z == cells) continue;

            mesh.faces.push_back({{corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)}});
            mesh.faces.push_back({{corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)}});
        }
    }
    return mesh;
}

}  // namespace rb
