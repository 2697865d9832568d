// Simple visible points and photons for the tests.
#pragma once

#include "tests/06_photon/tasks/calls.h"

namespace rb::photon {

constexpr vec3 up(0, 1, 0);
constexpr int sample_count = 6000;  // enough to test a distribution

// Each differs from some_rules in one part of the key.
inline std::array<PhotonRules, 2> other_pass_and_seed() {
    std::array rules{some_rules, some_rules};
    ++rules[0].pass;
    ++rules[1].seed;
    return rules;
}

// On a diffuse floor, one ray from the camera.
inline VisiblePoint point_at(vec3 position) {
    Interaction surface = no_interaction(Rgb(0));
    surface.position = position;
    surface.normal = up;
    surface.is_hit = surface.is_front = true;
    surface.lift = 1e-5F * up;
    surface.color = Rgb(0.8F, 0.5F, 0.25F);
    return {surface, normalize(vec3(0.3F, 1, 0.5F)), 1, Rgb(1), 0};
}

// On that floor, straight from a light.
inline Photon photon_at(vec3 position, Rgb power = Rgb(1)) {
    return {position, 1,     up,
            0,        power, octahedral_code(normalize(vec3(-1, 1, 0)), Photon::direction_bits)};
}

// Within `reach` of `center` along each axis. Each has its index as its `rays`, which identifies it.
inline Photons numbered_photons(int count, vec3 center, vec3 reach) {
    Dice dice(count);
    Photons photons;
    for (int i = 0; i < count; ++i) {
        photons.push_back(photon_at(center + reach * dice.point(1)));
        photons.back().rays = i;
    }
    return photons;
}

inline grader::Quantities fields_of(const VisiblePoint& point, Rgb light) {
    grader::Quantities fields{{"is_found() of the point", int{point.is_found()}}};
    if (point.is_found()) {
        fields.insert(fields.end(),
                      {{"the point's `from`", point.from},
                       {"the point's `rays`", point.rays},
                       grader::color_quantity("the point's throughput", point.throughput),
                       {"the point's `odds`", point.odds}});
    }
    fields.push_back(grader::color_quantity("the pixel's light", light));
    return fields;
}

inline bool is_close(float actual, float expected, float tolerance = 1e-3F) {
    return grader::is_near(actual, expected, tolerance * std::abs(expected));
}

inline bool is_close(Rgb actual, Rgb expected, float tolerance = 1e-3F) {
    return grader::is_alike(actual, expected, tolerance * largest_magnitude(expected));
}

}  // namespace rb::photon
