// Light sources.
#pragma once

#include "common/math/vector.h"

namespace rb {

struct PointLight {
    vec3 position;
    Rgb power;               // watts
    float range = infinity;  // where its light has faded to nothing

    bool operator==(const PointLight&) const = default;
};

// A shadow ray covers this share of the way to its light, so that the wall on which a light hangs
// does not block it.
constexpr float short_of_light = 0.9999F;

}  // namespace rb
