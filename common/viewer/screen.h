// Draws the window: the painting, the wipe, and the text over them.
#pragma once

#include "common/viewer/controls.h"

namespace rb {

void draw_screen(Window& window, const Controls& controls, const Painting& painting);

// Such as "color, gpu, 1280x720", with "..." after it while a better picture is on its way.
std::string state_of(const Request& request, const Painting& painting);

}  // namespace rb
