// Whether a model that came without a scene brings its own light.
#pragma once

#include "common/scene/scene.h"

namespace rb {

// True for a room with a lamp, and false for a gadget with an LED or a screen.
bool is_lit_by_emitters(const Scene& scene);

// The median radiance of a white surface under the scene's point and spot lights, where they reach.
float typical_level_under_lamps(const Scene& scene);

}  // namespace rb
