// Textures that need no file.
#pragma once

#include <map>
#include <string>

#include "common/image/image.h"

namespace rb {

// By name. Each paints linear light, from 0 to 1.
std::map<std::string, Image (*)()> painted_images();

}  // namespace rb
