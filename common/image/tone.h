// Tone mapping: from light of any intensity to what a screen can show.
#pragma once

#include "common/image/image.h"

namespace rb {

enum class Tone {
    soft,  // leaves all but the highlights as they are, and eases those towards white
    clip,
};

// Each stop of exposure doubles the light.
Image tone_mapped(const Image& light, float exposure_stops, Tone tone);

}  // namespace rb
