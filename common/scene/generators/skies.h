// Environment maps that need no file.
#pragma once

#include "common/image/image.h"

namespace rb {

constexpr float default_sun_elevation_degrees = 40;

// A clear day above grey ground. For a camera that looks along -z, the sun is behind it and to its left.
// A low sun is redder and dimmer.
Image make_sky(float sun_elevation_degrees);

// A photographer's studio: a grey backdrop, and large soft lamps for shiny things to reflect.
Image make_studio();

}  // namespace rb
