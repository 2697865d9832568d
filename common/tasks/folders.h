// Where things are: the book's sources, this build, and the learner's files.
#pragma once

#include "common/system/files.h"

namespace rb {

// Whether `cmake --install` put this program where it is. Its two folders are then the prefix's.
bool is_installed();

fs::path source_folder();
fs::path build_folder();

// work/ in the source folder, or what RENDERBOOK_WORK names.
fs::path work_folder();

}  // namespace rb
