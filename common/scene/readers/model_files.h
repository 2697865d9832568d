// The files that a model consists of. Any of their names may lead to a pipe or a device, which would
// never end.
#pragma once

#include <optional>
#include <string>

#include "common/system/files.h"

namespace rb {

// Like read_bytes, but only for a regular file.
std::string read_regular_file(const fs::path& path);

// Finds an image that a model names, and notes it as an input. A missing one keeps its path, for
// add_material to report. One that is empty or no regular file is left out, with a warning.
std::optional<fs::path> find_image(const fs::path& model, const std::string& name);

}  // namespace rb
