// Landlock lets any user give up the right to open files, from Linux 5.13 on.
#pragma once

#include <vector>

#include "common/system/files.h"

namespace rb {

// Files, or folders with all that is in them.
struct Reach {
    std::vector<fs::path> readable;
    std::vector<fs::path> writable;
};

bool has_landlock();

// From here on, this thread and its children open nothing else. Without Landlock it does nothing.
void restrict_file_access(const Reach& reach);

}  // namespace rb
