// The files that a model names, which was often made on another system and in another folder.
#pragma once

#include <string>

#include "common/system/files.h"

namespace rb {

// Backslashes are slashes, and case does not matter. Of a path that leads nowhere, such as
// C:\Users\maps\wood.png, ever more of the start is dropped. If that finds nothing, it is the path as
// written.
fs::path find_file(const fs::path& folder, std::string name);

// A name that no file can have is no error.
bool is_file(const fs::path& path);

}  // namespace rb
