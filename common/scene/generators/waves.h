// The surface of water in a light wind.
#pragma once

#include "common/scene/meshes/mesh.h"

namespace rb {

// Shorter waves would take more than three million triangles.
constexpr float min_wave_length = 0.02F;

// It faces +y, and covers x and z from -0.5 to 0.5. Waves of about this length cross in all
// directions, and typically rise `height` from trough to crest.
Mesh make_waves(double length, double height);

}  // namespace rb
