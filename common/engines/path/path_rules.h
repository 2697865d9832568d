// The settings of the path tracer.
#pragma once

#include "common/engines/path/fresnel.h"

namespace rb {

struct PathRules {
    unsigned max_depth;  // the most rays in a path, counting a shadow ray at its end
    Fresnel fresnel;
    bool samples_lights;  // next-event estimation, with multiple importance sampling
    bool has_roulette;    // Russian roulette
};

// Russian roulette starts at this bounce. The earlier ones carry most of the light, so ending paths
// there would add much noise.
constexpr unsigned first_roulette_bounce = 2;

}  // namespace rb
