// What the general diagnoses need to know of any task that adds up point lights.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "common/scene/lighting.h"
#include "tests/grader/mistakes.h"
#include "tests/grader/quantity.h"

namespace rb::grader {

// 1 - (d / range)^4, for a model.
inline float fade_before_squaring(float distance, float range, Mistakes mistakes) {
    const float reach = mistakes.step("d / range", distance / range);
    return mistakes.step(
        "1 - (d / range)^4",
        1 - mistakes.step("(d / range)^4",
                          std::pow(reach, mistakes.step("the exponent 4 of the fade", 4.0F))));
}

struct LitPoint {
    vec3 position;
    vec3 normal;
    Rgb color;
    Rgb emission;
    Rgb ambient;
};

// `added_by` gives one light's part of the point's colour.
inline Ingredients ingredients_of(const LitPoint& point, std::span<const PointLight> lights,
                                  const std::function<Rgb(const PointLight&)>& added_by) {
    Ingredients all{
        .factors = {{"the surface's colour", point.color}},
        .terms = {{"the emission and ambient light", point.emission + point.color * point.ambient},
                  {"the emission", point.emission},
                  {"the ambient light", point.color * point.ambient}}};
    std::vector<Rgb> parts;
    for (const PointLight& light : lights) {
        parts.push_back(added_by(light));
    }
    all.add_sum("light", parts);
    if (lights.size() != 1) return all;

    const PointLight& light = lights.front();
    const float d = distance(light.position, point.position);
    all.factors.insert(all.factors.end(),
                       {{"the distance to the light", d},
                        {"the cosine", dot(point.normal, light.position - point.position) / d},
                        {"1 - (d / range)^4", 1 - std::pow(d / light.range, 4)},
                        {"the light's power", light.power}});
    return all;
}

}  // namespace rb::grader
