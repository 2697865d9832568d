// The list of emitters from which light sampling picks.
#pragma once

#include "common/scene/scene.h"

namespace rb {

// Fills scene.emitters and scene.emitted_power. An environment map comes last. Distance fields and a
// uniform background are left out, so a path finds their light only when a bounce happens to hit them.
void list_emitters(Scene& scene);

}  // namespace rb
