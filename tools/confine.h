// What keeps a submission's code from the results, and from the files of whoever grades it.
#pragma once

#include <string>

#include "common/system/files.h"

namespace rb {

// From here on, this process and its children write no file outside `folder`, as far as
// confinement_in_words() says, and are a process group of their own.
void confine_to(const fs::path& folder);

// Where to make that folder: root's own place for temporary files may be shut to others.
fs::path place_for_confinement();

// What that does for this user on this kernel.
std::string confinement_in_words();

}  // namespace rb
