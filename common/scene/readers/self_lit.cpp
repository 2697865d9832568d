#include "common/scene/readers/self_lit.h"

#include <algorithm>

#include "common/math/quantile.h"
#include "common/math/random.h"
#include "common/scene/analysis.h"
#include "common/scene/lighting.h"
#include "common/scene/material_point.h"

namespace rb {
namespace {

constexpr int sample_count = 256;

struct SurfaceSample {
    vec3 position;
    vec3 normal;
    int triangle;
    vec3 barycentrics;
    double area;  // that it stands for
};

// Stratified samples, whose density on a triangle is proportional to weight_of(its index).
template <class WeightOf>
std::vector<SurfaceSample> sample_surface(const Scene& scene, WeightOf weight_of) {
    std::vector<double> sums(scene.triangles.size() + scene.models.faces.size());
    double sum = 0;
    for (int i = 0; i < std::ssize(sums); ++i) {
        const auto [a, b, c] = triangle_of(scene, i);
        sums[i] = sum += weight_of(i) * length(cross(glm::dvec3(b - a), glm::dvec3(c - a))) / 2;
    }
    std::vector<SurfaceSample> samples;
    for (unsigned i = 0; sum > 0 && i < sample_count; ++i) {
        const auto index = static_cast<int>(
            std::ranges::lower_bound(sums, sum * (i + 0.5) / sample_count) - sums.begin());
        const auto [a, b, c] = triangle_of(scene, index);
        vec2 uv = random_pair({.pixel = i}, 0);
        if (uv.x + uv.y > 1) uv = 1.0F - uv;
        samples.push_back({a + uv.x * (b - a) + uv.y * (c - a),
                           direction_or(cross(b - a, c - a), vec3(0)), index,
                           vec3(1 - uv.x - uv.y, uv), sum / sample_count / weight_of(index)});
    }
    return samples;
}

// Of a white surface, on the side that faces the camera. Nothing casts a shadow in these estimates.
float level_at(const Scene& scene, const SurfaceSample& sample, const PointLight& light) {
    const vec3 normal =
        faceforward(sample.normal, sample.position - scene.camera.eye, sample.normal);
    return brightness(irradiance_at(sample.position, normal, light)) / pi;
}

}  // namespace

bool is_lit_by_emitters(const Scene& scene) {
    constexpr float min_level = 0.04F;  // what is darker looks black
    const auto emission_of = [&](int triangle) {
        return brightness(scene.materials[scene.shading[triangle].material].emission);
    };
    if (std::ranges::all_of(scene.materials,
                            [](const Material& each) { return each.emission == Rgb(0); })) {
        return false;
    }
    const std::vector<SurfaceSample> lamps = sample_surface(scene, emission_of);
    const auto shows_its_color = [&](int triangle) {
        const bool has_map =
            scene.details[scene.shading[triangle].material][Map::emission].exists();
        return emission_of(triangle) == 0 || has_map ? 1.0 : 0.0;
    };

    std::vector<float> levels;
    for (const SurfaceSample& lit : sample_surface(scene, shows_its_color)) {
        float& level = levels.emplace_back();
        for (const SurfaceSample& lamp : lamps) {
            const MaterialPoint point(scene, scene.shading[lamp.triangle].material, lamp.triangle,
                                      lamp.barycentrics);
            const float cosine =
                dot(lamp.normal, direction_or(lit.position - lamp.position, vec3(0)));
            const auto watts_per_radiance =
                static_cast<float>(4 * pi * std::abs(cosine) * lamp.area);
            level += level_at(scene, lit,
                              {lamp.position, watts_per_radiance * point.emission(cosine > 0)});
        }
    }
    return quantile(levels, 0.5).value_or(infinity) > min_level;
}

float typical_level_under_lamps(const Scene& scene) {
    std::vector<float> levels;
    for (const SurfaceSample& lit : sample_surface(scene, [](int /*triangle*/) { return 1.0; })) {
        float level = 0;
        for (const PointLight& light : scene.lights) {
            level += level_at(scene, lit, light);
        }
        for (const SpotLight& spot : scene.spots) {
            level += level_at(scene, lit, spot.seen_from(lit.position));
        }
        if (level > 0) levels.push_back(level);
    }
    return quantile(levels, 0.5).value_or(0);
}

}  // namespace rb
