// A file lists the extensions that it uses, and those without which it must not be drawn.
#pragma once

#include <set>

#include "common/system/json_value.h"

namespace rb::gltf {

// Throws an InputError if the file requires an extension that we lack. Otherwise it returns the names
// of those that we lack and that would change the picture.
std::set<std::string> check_extensions(const JsonValue& root);

}  // namespace rb::gltf
