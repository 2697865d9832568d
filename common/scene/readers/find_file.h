// Finds the files that a model refers to. The model was often made on another system and in another
// folder.
#pragma once

#include <string>

#include "common/system/files.h"

namespace rb {

// Backslashes are slashes, and case does not matter. From a path that does not exist, such as
// C:\Users\maps\wood.png, leading folders are dropped one by one. If that finds nothing, the result
// is the path as written.
fs::path find_file(const fs::path& folder, std::string name);

// Returns false, and does not throw, for a name that no file can have.
bool is_file(const fs::path& path);

}  // namespace rb
