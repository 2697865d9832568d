// Modellers give a sheet two different sides by adding each face again, reversed. Rounding would decide
// which of the two a ray hits.
#pragma once

#include "common/scene/scene.h"

namespace rb {

// Hides the back of each face that has such a twin, unless the two look the same.
void mark_twin_faces(Scene& scene);

}  // namespace rb
